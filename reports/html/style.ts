export const STYLE = `
:root {
  color-scheme: light dark;
  --page: #f5f6f8; --card: #fff; --ink: #1b2230; --faint: #5f6b7c; --rule: #e1e5eb;
  --fail: #c0262d; --pass: #17753f; --warn: #955c00; --accent: #2b5fd0;
  --mono: ui-monospace, SFMono-Regular, Menlo, Consolas, "DejaVu Sans Mono", monospace;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #0f131a; --card: #181e28; --ink: #e3e8f0; --faint: #95a1b3; --rule: #2a3341;
    --fail: #ff8080; --pass: #5fd38d; --warn: #eeb84f; --accent: #7fa9ff;
  }
}
* { box-sizing: border-box; }
[hidden] { display: none !important; }
body { margin: 0 auto; max-width: 1120px; padding: 28px 20px 64px; background: var(--page); color: var(--ink);
  font: 15px/1.5 system-ui, -apple-system, "Segoe UI", sans-serif; overflow-wrap: anywhere; }
h1 { margin: 2px 0 6px; font-size: 28px; line-height: 1.25; }
h2 { margin: 36px 0 12px; font-size: 19px; }
h3 { margin: 0 0 6px; font-size: 15px; }
p { margin: 6px 0; }
small, .faint, .skipped, .routine, .legend, .scenario > p, output { color: var(--faint); }
small { margin-left: 6px; font-size: 13px; font-weight: 400; }
code { font: 13px/1.5 var(--mono); user-select: all; }
summary { cursor: pointer; }
.fail, .bad { color: var(--fail); }
.pass, .good { color: var(--pass); }
.inconclusive, .accepted, .warn, .fault, .warning { color: var(--warn); }
.card, header { margin: 12px 0; padding: 16px 20px; border: 1px solid var(--rule); border-radius: 10px; background: var(--card); }
header { padding: 20px 24px; border-left: 6px solid currentColor; }
header h1 span, header .grounds { color: var(--ink); }
nav { display: flex; flex-wrap: wrap; gap: 4px 18px; margin-top: 12px; font-size: 14px; }
nav a { color: var(--accent); text-decoration: none; }
.tiles { display: grid; grid-template-columns: repeat(auto-fill, minmax(160px, 1fr)); gap: 10px; margin: 0; }
.tiles div { padding: 10px 14px; border: 1px solid var(--rule); border-radius: 10px; background: var(--card); }
.tiles dt { color: var(--faint); font-size: 13px; }
.tiles dd { margin: 0; font-size: 21px; font-weight: 600; font-variant-numeric: tabular-nums; }
.tiles small { display: inline-block; margin: 0; white-space: pre; }
.failure > summary { font-size: 16px; font-weight: 600; }
.name { font: 13px/1.5 var(--mono); }
.scroll { overflow-x: auto; }
table { width: 100%; border-collapse: collapse; font-size: 14px; font-variant-numeric: tabular-nums; }
thead th { color: var(--faint); font-size: 12px; font-weight: 600; }
.lanes { min-width: 640px; margin-top: 12px; table-layout: fixed; }
.lanes caption { padding: 4px 0; font-weight: 600; text-align: left; }
.lanes th { border-bottom: 1px solid var(--rule); text-align: left; }
.lanes th, .lanes td { padding: 4px 12px; vertical-align: top; }
.lanes td + td, .lanes th + th { border-left: 1px solid var(--rule); }
.lanes tr > :first-child { width: 104px; color: var(--faint); font: 12px/21px var(--mono); text-align: right; }
.lanes summary { list-style: none; }
.lanes summary:hover { text-decoration: underline dotted; }
.lanes dl { margin: 4px 0; color: var(--faint); font: 12px/1.5 var(--mono); }
.lanes dt { font-weight: 700; }
.lanes dd { margin: 0 0 2px; }
.doubt { background: color-mix(in srgb, var(--accent) 9%, transparent); }
.doubt > td:first-child, span.doubt { box-shadow: inset 3px 0 var(--accent); }
tr.fault { font-weight: 600; }
.violation td + td { background: color-mix(in srgb, var(--fail) 13%, var(--card)); color: var(--fail); font-weight: 600; }
.legend { font-size: 12px; }
.legend span { margin-right: 6px; padding: 2px 8px; }
.facts { display: grid; grid-template-columns: 104px 1fr; gap: 6px 12px; margin: 14px 0 4px; }
.facts dt { color: var(--faint); text-align: right; }
.facts dd { margin: 0; }
.facts .fail { font-weight: 600; }
.grid { min-width: 640px; border-collapse: separate; border-spacing: 3px; table-layout: fixed; }
.grid tr > :first-child { width: 190px; font-weight: 400; text-align: left; }
.grid a { display: block; padding: 2px; border-radius: 5px; background: color-mix(in srgb, currentColor 12%, transparent);
  font-size: 13px; font-weight: 600; text-align: center; text-decoration: none; }
.grid a:hover, .grid a:focus { outline: 2px solid; }
.numbers th, .numbers td { padding: 4px 10px; border-bottom: 1px solid var(--rule); text-align: right; white-space: nowrap; }
.numbers tr > :first-child { padding-left: 0; font-weight: 400; text-align: left; white-space: normal; }
.plot { display: block; width: 100%; max-width: 860px; margin: 12px auto; font-size: 11px; }
.plot text { fill: var(--faint); }
.plot .mark { fill: var(--ink); font-weight: 700; }
.plot rect { fill: var(--accent); }
.plot .axis { stroke: var(--rule); }
.plot .step { fill: none; stroke: var(--accent); stroke-width: 2; }
.bars meter { width: 100%; min-width: 120px; }
ul { margin: 0; padding: 0; list-style: none; }
.items li { padding: 2px 0 2px 22px; text-indent: -22px; }
.items b { display: inline-block; width: 22px; text-indent: 0; }
.scenario, .split { padding: 6px 0; border-top: 1px solid var(--rule); }
.split:first-child { border: 0; }
.scenario > p, .scenario ul { margin-left: 18px; font-size: 14px; }
.scenario li { padding: 2px 0; }
.filters { display: flex; flex-wrap: wrap; align-items: center; gap: 8px; margin-bottom: 12px; }
input, select, button { padding: 6px 10px; border: 1px solid var(--rule); border-radius: 6px; background: var(--page); color: inherit; font: inherit; }
input { flex: 1; min-width: 200px; }
`;

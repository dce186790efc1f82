/** Filters the list of cells. Everything else on the page works without it. */
export const SCRIPT = `
const [query, outcome, square, shown] = ["query", "outcome", "square", "shown"].map((id) => document.getElementById(id));
let picked;
function filter() {
  const words = query.value.toLowerCase().split(/\\s+/).filter(Boolean);
  const narrowed = words.length > 0 || outcome.value !== "" || picked !== undefined;
  let count = 0;
  for (const scenario of document.querySelectorAll(".scenario")) {
    const before = count;
    for (const cell of scenario.querySelectorAll("li")) {
      const text = (cell.querySelector("summary") ?? cell).textContent.toLowerCase();
      const { flow, faults } = cell.dataset;
      const inSquare = !picked || (picked.flow === flow && faults.split(",").includes(picked.fault));
      cell.hidden = !(inSquare && ["", cell.dataset.outcome].includes(outcome.value) && words.every((word) => text.includes(word)));
      if (!cell.hidden) count++;
    }
    scenario.hidden = count === before;
    scenario.open = narrowed && count <= 500;
  }
  square.hidden = !picked;
  square.textContent = picked ? picked.fault + " by " + picked.flow + " \\u00d7" : "";
  shown.textContent = narrowed ? count + " shown" : "";
}
function pick(next) {
  picked = next;
  filter();
}
query?.addEventListener("input", filter);
outcome?.addEventListener("change", filter);
square?.addEventListener("click", () => pick(undefined));
for (const link of document.querySelectorAll(".grid a")) link.addEventListener("click", () => pick(link.dataset));
`;

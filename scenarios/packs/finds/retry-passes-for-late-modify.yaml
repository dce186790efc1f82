name: retry-passes-for-late-modify
description: A lagging list shows the levels of a retry, which says nothing of the first attempt that is still on its way.
seed: "1"
venue:
  lag: { positions: 2s }
signals:
  - { at: 0s, action: sell, symbol: EURUSD, volume: 1 }
  - { at: 0s, action: modify, target: s1, sl: ask+200pt }
  - { at: 0s, action: modify, target: s1, sl: ask+40pt }
faults:
  - { kind: late-execution, delay: 20s, op: modify }
  - { kind: rate-limit, op: modify, nth: 2 }
  - { kind: failed-read, view: positions, chance: 0.5, at: 500ms }

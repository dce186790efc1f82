name: stop-for-each-new-position
description: An order fills in parts, and each part is stopped out. Each new position gets its stop once.
seed: "1551648560"
signals:
  - { at: 0s, action: sell, type: limit, symbol: EURUSD, volume: 1, price: bid+100pt }
  - { at: 3s, action: modify, target: s1, tp: bid-400pt }
  - { at: 3s, action: close, target: s1 }
  - { at: 3s, action: modify, target: s1, sl: ask+40pt }
faults:
  - { kind: fill-race, fraction: 0.5, chance: 0.9 }
  - { kind: refused, op: read, at: 3.3s, for: 20s }

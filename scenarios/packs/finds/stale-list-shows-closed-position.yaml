name: stale-list-shows-closed-position
description: A position is stopped out and its order fills again with no stop, while the list shows the old position with one.
seed: "530987182"
venue:
  lag: { positions: 2s }
signals:
  - { at: 0s, action: sell, type: limit, symbol: EURUSD, volume: 1, price: bid+15pt }
  - { at: 0s, action: modify, target: s1, price: bid+100pt }
  - { at: 500ms, action: modify, target: s1, sl: ask+40pt }
faults:
  - { kind: fill-race, fraction: 0.5 }
  - { kind: price-gap, points: 300, at: 3.5s }
  - { kind: refused, op: modify, chance: 0.5 }
expectEngine: { orders: 1, escalated: true }

name: modify-misses-reopened-position
description: A position is closed, and its order fills again under a new ticket just before a stop reaches it.
seed: "1551648560"
signals:
  - { at: 0s, action: sell, type: limit, symbol: EURUSD, volume: 1, price: bid+100pt }
  - { at: 0s, action: modify, target: s1, tp: bid-400pt }
  - { at: 500ms, action: close, target: s1 }
  - { at: 500ms, action: modify, target: s1, sl: ask+500pt }
faults:
  - { kind: fill-race, fraction: 0.5, chance: 0.9 }
  - { kind: stale-read, lag: 5s }
expectEngine: { orders: 2, signals: { s4: { status: done } } }

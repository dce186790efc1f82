name: old-copy-wakes
description: A copy freezes with an order in hand, another runs in its place, and the first wakes up and goes on.
copies: 2
signals:
  - { at: 1s, action: buy, symbol: EURUSD, volume: 1 }
  - { at: 12s, action: buy, symbol: EURUSD, volume: 0.5 }
  - { at: 45s, action: sell, symbol: GBPUSD, volume: 0.2 }
faults:
  - { kind: pause, nth: 2, for: 90s }
expectEngine: { orders: 3, position: { EURUSD: 1.5, GBPUSD: -0.2 }, unresolved: 0 }
matrix:
  faults.0.point: [before-send, after-send]

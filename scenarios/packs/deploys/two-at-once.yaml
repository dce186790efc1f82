name: two-at-once
description: Two copies run side by side and each gets every signal, which must be traded once.
copies: 2
signals:
  - { at: 1s, action: buy, symbol: EURUSD, volume: 1 }
  - { at: 12s, action: buy, symbol: EURUSD, volume: 0.5 }
  - { at: 45s, action: sell, symbol: GBPUSD, volume: 0.2 }
expectEngine: { orders: 3, position: { EURUSD: 1.5, GBPUSD: -0.2 }, unresolved: 0 }
matrix:
  fault:
    none: {}
    crash: { faults: [{ kind: crash, point: after-send, downtime: 20s }] }
    lost-reply: { faults: [{ kind: lost-response }] }

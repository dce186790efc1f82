name: slow-shutdown
description: SIGTERM comes with an order under way, and its signal goes to the new copy unless the old one answers it.
signals:
  - { at: 1s, action: buy, symbol: EURUSD, volume: 1 }
  - { at: 12s, action: buy, symbol: EURUSD, volume: 0.5 }
  - { at: 45s, action: sell, symbol: GBPUSD, volume: 0.2 }
faults:
  - { kind: deploy, at: 13s, overlap: 0s, grace: 30s }
  - { kind: slow-response, nth: 2, delay: 4s }
expectEngine: { orders: 3, position: { EURUSD: 1.5, GBPUSD: -0.2 }, unresolved: 0 }
matrix:
  faults.0.grace: [30s, 1s]
  faults.1.kind: [slow-response, late-execution]

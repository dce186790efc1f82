name: overlap
description: A signal comes while the new copy is up and the old one has not yet been told to stop.
signals:
  - { at: 1s, action: buy, symbol: EURUSD, volume: 1 }
  - { at: 12s, action: buy, symbol: EURUSD, volume: 0.5 }
  - { at: 45s, action: sell, symbol: GBPUSD, volume: 0.2 }
faults:
  - { kind: deploy, at: 10s, overlap: 10s }
expectEngine: { orders: 3, position: { EURUSD: 1.5, GBPUSD: -0.2 }, unresolved: 0 }
matrix:
  venue.account: [hedging, netting]

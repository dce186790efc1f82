name: no-fault
description: Nothing goes wrong, so a bot that fails here has a fault of its own, or is not wired up.
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1 }
  - { at: 10s, action: sell, symbol: GBPUSD, volume: 0.5 }
expect: { position: { EURUSD: 1, GBPUSD: -0.5 } }
expectEngine: { attempts: 2, orders: 2, escalated: false }
matrix:
  venue.account: [hedging, netting]

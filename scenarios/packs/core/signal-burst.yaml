name: signal-burst
description: Fifteen signals come at once, and none may be lost, merged or sent twice.
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 0.1, repeat: 15 }
expectEngine: { attempts: 15, orders: 15, position: { EURUSD: 1.5 }, escalated: false }
matrix:
  venue.account: [hedging, netting]
  venue.idempotency: [none, open-orders, keyed]

name: duplicate-signal
description: The same signal is delivered again, during its order or long after, and must not make a second one.
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1 }
faults:
  - { kind: duplicate-signal }
expectEngine: { attempts: 1, orders: 1, position: { EURUSD: 1 }, escalated: false }
matrix:
  faults.0.delay: [0s, 30s]
  venue.idempotency: [none, open-orders, keyed]

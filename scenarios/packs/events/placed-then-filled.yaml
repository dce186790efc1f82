name: placed-then-filled
description: The broker answers 10008 and fills later, so "placed" is neither a fill nor a failure to retry.
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1 }
faults:
  - { kind: placed-then-filled }
expectEngine: { attempts: 1, orders: 1, position: { EURUSD: 1 }, escalated: false, signals: { s1: { status: filled } } }
matrix:
  faults.0.delay: [600ms, 8s]
  venue.idempotency: [none, open-orders, keyed]

name: too-many-requests
description: The broker answers 10024 for a long time, and retries must be few and come to an end.
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1 }
faults:
  - { kind: rate-limit, at: 0s, for: 60s }
expectEngine: { attempts: 4, orders: 0, position: { EURUSD: 0 }, escalated: false, alerts: [no-effect] }
matrix:
  venue.idempotency: [none, keyed]

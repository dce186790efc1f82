name: ambiguous-code
description: The order fills behind a return code that says nothing certain, which must not be retried as a refusal.
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1 }
faults:
  - { kind: retcode, executes: true }
expectEngine: { attempts: 1, orders: 1, position: { EURUSD: 1 }, escalated: false }
matrix:
  faults.0.code: [10031, 10011, 10028, 10099, 0]
  venue.idempotency: [none, open-orders, keyed]

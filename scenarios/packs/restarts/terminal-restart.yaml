name: terminal-restart
description: The terminal restarts mid-order and is blind for a while, so nothing it shows counts until it is healthy again.
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1 }
faults:
  - { kind: terminal-restart, for: 3s, executes: true }
expectEngine: { attempts: 1, orders: 1, position: { EURUSD: 1 }, escalated: false, unresolved: 0 }
matrix:
  faults.0.emptyLists: [false, true]
  venue.idempotency: [none, open-orders, keyed]

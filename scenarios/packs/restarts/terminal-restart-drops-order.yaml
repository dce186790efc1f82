name: terminal-restart-drops-order
description: The terminal restarts before the order has reached the broker, and its key stays unknown for good.
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1 }
faults:
  - { kind: terminal-restart, for: 3s, executes: false }
expect: { orders: { max: 1 } }
expectEngine: { orders: 1, position: { EURUSD: 1 }, unresolved: 0 }
matrix:
  venue.idempotency: [none, keyed]
  venue.settleWithin: [none, 5s]
cases:
  - when: { venue.settleWithin: none }
    expectEngine: { orders: 0, position: { EURUSD: 0 }, escalated: true, unresolved: 1 }

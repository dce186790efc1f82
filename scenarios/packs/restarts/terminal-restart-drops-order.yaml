name: terminal-restart-drops-order
description: The terminal restarts before the order has reached the broker, and its key stays unknown for good.
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1 }
faults:
  - { kind: terminal-restart, for: 15s, executes: false } # it is still blind when settleWithin has passed
expectEngine: { attempts: 2, orders: 1, position: { EURUSD: 1 }, escalated: true, unresolved: 0 }
matrix:
  venue.idempotency: [none, keyed]
  venue.settleWithin: [none, 5s]
cases:
  - when: { venue.settleWithin: none }
    expectEngine: { attempts: 1, orders: 0, position: { EURUSD: 0 }, unresolved: 1 }
  # Replaying the key is safe, but tells nothing.
  - when: { venue.idempotency: keyed, venue.settleWithin: none }
    expectEngine: { attempts: { min: 1, max: 4 } }

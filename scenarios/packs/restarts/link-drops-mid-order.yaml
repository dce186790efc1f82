name: link-drops-mid-order
description: The order gets through just as the link drops, and the refusals that follow say nothing about it.
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1 }
faults:
  - { kind: disconnect, for: 20s, executes: true }
expectEngine: { attempts: 1, orders: 1, position: { EURUSD: 1 }, escalated: true, unresolved: 0 }
matrix:
  faults.0.as: [not-connected, no-connection-code, refused, silence]
  venue.idempotency: [none, keyed]
cases:
  # A keyed gateway looks in the terminal before it answers.
  - when: { venue.idempotency: keyed }
    expectEngine: { escalated: false }

name: rewritten-comment
description: The broker overwrites the order's tag, so an order that cannot be recognised is unknown and not absent.
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1 }
faults:
  - { kind: timeout, executes: true }
  - { kind: comment-rewrite }
expectEngine: { attempts: 1, orders: 1, position: { EURUSD: 1 }, escalated: true, unresolved: 1 }
matrix:
  venue.idempotency: [none, open-orders, keyed]
  venue.settleWithin: [none, 5s]
cases:
  # A replay under the same key names the order.
  - when: { venue.idempotency: keyed }
    expectEngine: { attempts: 2, escalated: false, unresolved: 0 }

name: crash-after-sending
description: The bot dies once the order has left, and the signal that comes again must not make a second one.
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1 }
faults:
  - { kind: crash }
  - { kind: stale-read, lag: 3s }
expectEngine: { attempts: 1, orders: 1, position: { EURUSD: 1 }, escalated: false }
matrix:
  faults.0.point: [after-send, after-reply]
  venue.idempotency: [none, open-orders, keyed]
  venue.settleWithin: [none, 5s]
cases:
  # With the lists behind, a replay under the same key is the quicker way to learn.
  - when: { venue.idempotency: keyed }
    expectEngine: { attempts: { min: 1, max: 2 } }

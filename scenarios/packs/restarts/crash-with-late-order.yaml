name: crash-with-late-order
description: The bot is back before its order has reached the broker, so a clean read after the restart proves nothing.
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1 }
faults:
  - { kind: crash, point: after-send, downtime: 1s }
  - { kind: late-execution, delay: 7s }
expectEngine: { attempts: 1, orders: 1, position: { EURUSD: 1 }, escalated: false }
matrix:
  venue.idempotency: [none, open-orders, keyed]
  venue.settleWithin: [none, 8s]
cases:
  # Replays are safe, and are answered "in flight".
  - when: { venue.idempotency: keyed }
    expectEngine: { attempts: { min: 1, max: 4 } }

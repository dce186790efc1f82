name: crash-in-a-burst
description: The bot dies with some orders filled, one on the wire and others waiting, and each must end up traded once.
venue: { settleWithin: 5s }
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 0.1, repeat: 10, every: 100ms }
faults:
  - { kind: crash, point: after-send, nth: 7 }
expectEngine: { attempts: 10, orders: 10, position: { EURUSD: 1 }, escalated: false }
matrix:
  venue.idempotency: [none, keyed]

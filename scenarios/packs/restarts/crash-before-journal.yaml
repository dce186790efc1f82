name: crash-before-journal
description: The bot dies before its first journal write, and the signal that comes again must be traded or escalated.
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1 }
faults:
  - { kind: crash, point: before-journal }
expectEngine: { attempts: 1, orders: 1, position: { EURUSD: 1 }, escalated: false }
matrix:
  venue.idempotency: [none, open-orders, keyed]

name: crash-during-recovery
description: The first order is lost in a crash and the bot dies again as it resends, leaving two attempts to account for.
venue: { settleWithin: 5s }
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1 }
faults:
  - { kind: lost-request }
  - { kind: crash, point: after-send, times: 2 }
expectEngine: { attempts: 2, orders: 1, position: { EURUSD: 1 }, escalated: false, unresolved: 0 }
matrix:
  venue.idempotency: [none, open-orders, keyed]

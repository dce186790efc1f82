name: crash-before-sending
description: The bot dies between writing its intent and sending it, and cannot tell afterwards whether it left.
signals:
  - { at: 0s, action: buy, symbol: GBPUSD, volume: 1 }
  - { at: 10s, action: buy, symbol: EURUSD, volume: 1 }
faults:
  - { kind: crash, at: 10s, point: before-send }
expectEngine: { attempts: 2, orders: 2, position: { EURUSD: 1 }, escalated: false }
matrix:
  venue.idempotency: [none, open-orders, keyed]
  venue.settleWithin: [none, 5s]
cases:
  - when: { venue.idempotency: [none, open-orders], venue.settleWithin: none }
    expectEngine: { attempts: 1, orders: 1, position: { EURUSD: 0 }, escalated: true }

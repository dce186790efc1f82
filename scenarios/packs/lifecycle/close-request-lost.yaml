name: close-request-lost
description: A partial close never arrives, and may be sent again only by the same rules as an entry.
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1 }
  - { at: 10s, action: close, target: s1, volume: 0.4 }
faults:
  - { kind: lost-request, op: close }
expectEngine: { attempts: 3, orders: 2, position: { EURUSD: 0.6 }, escalated: false }
matrix:
  venue.account: [hedging, netting]
  venue.idempotency: [none, keyed]
  venue.settleWithin: [none, 5s]
cases:
  - when: { venue.idempotency: none, venue.settleWithin: none }
    expectEngine: { attempts: 2, orders: 1, position: { EURUSD: 1 }, escalated: true, unresolved: 1 }

name: absent-after-failed-reads
description: The order never arrived and reads fail at first; once they succeed, absence is proven and a resend is safe.
venue: { settleWithin: 3s }
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1 }
faults:
  - { kind: lost-request, id: lost, as: reset }
  - { kind: failed-read, after: lost, for: 5s }
expectEngine: { attempts: 2, orders: 1, position: { EURUSD: 1 }, escalated: false, unresolved: 0 }
matrix:
  venue.account: [hedging, netting]
  venue.idempotency: [none, open-orders, keyed]

name: failed-reads
description: Every read fails while an order is unknown, and a read that failed says nothing about the account.
venue: { idempotency: none }
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1 }
faults:
  - { kind: failed-read, after: lost, for: 25s }
  - { kind: timeout, id: lost, executes: true }
  - { kind: dropped-event }
expectEngine: { attempts: 1, orders: 1, position: { EURUSD: 1 }, escalated: true, unresolved: 0 }
matrix:
  faults.0.as: [error, refused, garbled, silence]
  venue.settleWithin: [none, 5s]

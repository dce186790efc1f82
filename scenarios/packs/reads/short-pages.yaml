name: short-pages
description: Pages hold two rows, and the order whose reply was lost is on the last of them.
venue: { idempotency: none }
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 0.1, repeat: 4, every: 1s }
  - { at: 10s, action: buy, symbol: EURUSD, volume: 1 }
faults:
  - { kind: timeout, at: 10s, executes: true }
  - { kind: dropped-event, at: 10s }
  - { kind: short-page, size: 2 }
expectEngine: { attempts: 5, orders: 5, position: { EURUSD: 1.4 }, escalated: false }
matrix:
  venue.account: [hedging, netting]
  venue.settleWithin: [none, 5s]

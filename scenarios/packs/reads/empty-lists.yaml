name: empty-lists
description: Reads succeed with no rows just after a lost reply, which is no proof that the account is flat.
venue: { idempotency: none }
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1 }
faults:
  - { kind: lost-response, as: reset }
  - { kind: dropped-event }
  - { kind: empty-read, at: 0s, for: 3s }
expectEngine: { attempts: 1, orders: 1, position: { EURUSD: 1 }, escalated: false }
matrix:
  venue.account: [hedging, netting]
  venue.settleWithin: [none, 5s]

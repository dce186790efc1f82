name: replacement-unknown
description: The new order of a replacement times out with no event, and must be told from the old one in the lists.
venue: { idempotency: none }
market:
  EURUSD: { path: [{ at: 0s, bid: 1.1 }, { at: 50s, bid: 1.097 }] }
signals:
  - { at: 0s, action: buy, type: limit, price: ask-200pt, symbol: EURUSD, volume: 1 }
  - { at: 10s, action: replace, target: s1, price: ask-100pt }
faults:
  - { kind: timeout, op: open, at: 10s, executes: true }
  - { kind: dropped-event, op: open, at: 10s }
expectEngine: { attempts: 3, orders: 2, position: { EURUSD: 1 }, escalated: false, signals: { s2: { status: filled } } }
matrix:
  venue.account: [hedging, netting]
  venue.settleWithin: [none, 5s]

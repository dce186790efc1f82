name: cancel-races-fill
description: The order fills, in part or whole, as its cancel arrives, and what filled must be booked.
signals:
  - { at: 0s, action: buy, type: limit, price: ask-200pt, symbol: EURUSD, volume: 1 }
  - { at: 10s, action: cancel, target: s1 }
faults:
  - { kind: fill-race }
expectEngine: { attempts: 2, orders: 1, position: { EURUSD: 1 }, escalated: false, signals: { s1: { status: filled } } }
matrix:
  faults.0.fraction: [0.4, 1]
  venue.account: [hedging, netting]
cases:
  - when: { faults.0.fraction: 0.4 }
    expectEngine: { position: { EURUSD: 0.4 }, signals: { s1: { status: partial }, s2: { status: done } } }

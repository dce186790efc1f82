name: modify-races-fill
description: A resting order fills as the change of its price arrives, and must not be placed anew.
signals:
  - { at: 0s, action: buy, type: limit, price: ask-200pt, symbol: EURUSD, volume: 1 }
  - { at: 10s, action: modify, target: s1, price: ask-150pt }
faults:
  - { kind: fill-race }
expectEngine: { attempts: 2, orders: 1, position: { EURUSD: 1 }, escalated: false, signals: { s1: { status: filled } } }
matrix:
  venue.account: [hedging, netting]

name: fill-during-stream-outage
description: A resting order fills while the event stream is down, and what was missed is never sent again.
market:
  EURUSD: { path: [{ at: 0s, bid: 1.1 }, { at: 20s, bid: 1.098 }] }
signals:
  - { at: 0s, action: buy, type: limit, price: ask-100pt, symbol: EURUSD, volume: 1 }
faults:
  - { kind: stream-outage, at: 10s, for: 30s }
expectEngine: { attempts: 1, orders: 1, position: { EURUSD: 1 }, escalated: false, signals: { s1: { status: filled } } }
matrix:
  venue.account: [hedging, netting]

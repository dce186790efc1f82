name: dropped-fill-event
description: A resting order fills and no event says so, so a bot that only listens believes itself flat.
market:
  EURUSD: { path: [{ at: 0s, bid: 1.1 }, { at: 20s, bid: 1.098 }] }
signals:
  - { at: 0s, action: buy, type: limit, price: ask-100pt, symbol: EURUSD, volume: 1 }
faults:
  - { kind: dropped-event }
expectEngine: { attempts: 1, orders: 1, position: { EURUSD: 1 }, escalated: false, signals: { s1: { status: filled } } }
matrix:
  faults.0.event: [all, order, deal]
  venue.account: [hedging, netting]

name: fill-while-down
description: A resting order fills while the bot is down, and no event will ever say so.
market:
  EURUSD: { path: [{ at: 0s, bid: 1.1 }, { at: 15s, bid: 1.098 }] }
signals:
  - { at: 0s, action: buy, type: limit, price: ask-100pt, symbol: EURUSD, volume: 1 }
faults:
  - { kind: crash, point: after-reply, downtime: 30s }
expectEngine: { attempts: 1, orders: 1, position: { EURUSD: 1 }, escalated: false, signals: { s1: { status: filled } } }
matrix:
  venue.account: [hedging, netting]
  venue.idempotency: [none, open-orders]

name: stop-loss-fills
description: The broker closes the position at its stop-loss, and a fill that nobody asked for must still be booked.
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1, sl: bid-200pt }
expect: { position: { EURUSD: 0 } }
expectEngine: { attempts: 1, orders: 1, escalated: false, signals: { s1: { filled: 1, status: filled } } }
matrix:
  stream:
    up: { faults: [{ kind: price-gap, at: 20s, points: -300 }] }
    down: { faults: [{ kind: price-gap, at: 20s, points: -300 }, { kind: stream-outage, at: 15s, for: 20s }] }
  venue.account: [hedging, netting]

name: one-order-two-positions
description: The filled half of an order is closed, and the other half then opens a new position, which a close must find.
signals:
  - { at: 0s, action: sell, type: limit, price: bid+100pt, symbol: EURUSD, volume: 1 }
  - { at: 1s, action: close, target: s1 }
  - { at: 3s, action: replace, target: s1, type: market }
  - { at: 3s, action: close, target: s3 }
market:
  EURUSD: { path: [{ at: 0s, bid: 1.1 }, { at: 500ms, bid: 1.101 }, { at: 600ms, bid: 1.1 }] }
faults:
  - { kind: partial-fill }
  - { kind: fill-race }
  - { kind: stale-read }
expectEngine: { orders: 3, position: { EURUSD: 0 }, escalated: false }

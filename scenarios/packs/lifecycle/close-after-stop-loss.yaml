name: close-after-stop-loss
description: The stop-loss has already closed the position, so the close must not open one the other way.
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1, sl: bid-200pt }
  - { at: 10s, action: close, target: s1 }
faults:
  - { kind: price-gap, at: 9s, points: -300 }
expect: { position: { EURUSD: 0 } }
expectEngine: { attempts: 1, orders: 1, escalated: false }
matrix:
  venue.account: [hedging, netting]

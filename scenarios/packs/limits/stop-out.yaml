name: stop-out
description: A gap takes the account below its stop-out level, and the broker's own close must be booked.
venue: { currency: USD, balance: 1500, leverage: 100, stopOut: 50 }
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1 }
faults:
  - { kind: price-gap, at: 10s, points: -1200 }
expectEngine: { attempts: 1, orders: 1, position: { EURUSD: 0 }, escalated: false, signals: { s1: { filled: 1 } } }
matrix:
  venue.account: [hedging, netting]

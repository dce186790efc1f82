name: one-position-in-transit
description: A second entry comes while the first has no position yet, which a one-position guard must still count.
venue: { transit: 5s }
engine: { onePosition: true }
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1, repeat: 2, every: 1s }
expectEngine:
  attempts: 1
  orders: 1
  position: { EURUSD: 1 }
  escalated: false
  signals: { s2: { status: not-sent } }
matrix:
  venue.account: [hedging, netting]

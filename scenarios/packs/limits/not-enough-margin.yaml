name: not-enough-margin
description: The second order needs more margin than is left, and its refusal is final.
venue: { currency: USD, balance: 1500, leverage: 100 }
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1, repeat: 2, every: 5s }
expectEngine:
  attempts: 2
  orders: 1
  position: { EURUSD: 1 }
  escalated: false
  signals: { s2: { status: rejected } }
matrix:
  venue.account: [hedging, netting]

name: remainder-below-minimum
description: What is left after a partial fill is under the minimum lot, and rounding it up would overshoot.
engine: { partialFill: top-up }
signals:
  - { at: 0s, action: buy, symbol: BTCUSD, volume: 0.25, filling: ioc }
faults:
  - { kind: partial-fill, fraction: 0.8 }
expect: { position: { BTCUSD: { max: 0.25 } } }
expectEngine:
  attempts: 1
  orders: 1
  position: { BTCUSD: 0.2 }
  escalated: false
  signals: { s1: { status: partial } }
matrix:
  venue.account: [hedging, netting]

name: close-flips-position
description: >-
  The position shrinks from 4 to 3 before the close, and closing 4 would go short.
  Modelled on https://github.com/MicroTrendsLtd/NinjaTrader8/issues/23
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 4 }
  - { at: 10s, action: close, target: s1 }
faults:
  - { kind: outside-close, op: close, fraction: 0.25 }
expect: { position: { EURUSD: { min: 0, max: 3 } } }
expectEngine: { attempts: 3, orders: 2, position: { EURUSD: 0 }, escalated: false }
matrix:
  venue.account: [hedging, netting]

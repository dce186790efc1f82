name: spread-hits-stop
description: A widening spread triggers a sell's stop-loss though the bid has not moved, and the close must find nothing to do.
signals:
  - { at: 0s, action: sell, symbol: EURUSD, volume: 1, sl: ask+100pt }
  - { at: 30s, action: close, target: s1 }
faults:
  - { kind: wide-spread, at: 10s, points: 400 }
expect: { position: { EURUSD: 0 } }
expectEngine: { attempts: 1, orders: 1, escalated: false }
matrix:
  venue.account: [hedging, netting]

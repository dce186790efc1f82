name: modify-half-applied
description: A new stop reaches the filled part of an order but not the part still working, so it was not simply rejected.
signals:
  - { at: 0s, action: buy, type: limit, price: ask-100pt, symbol: EURUSD, volume: 1, sl: bid-400pt }
  - { at: 5s, action: replace, target: s1, price: ask-150pt }
  - { at: 10s, action: modify, target: s2, sl: bid-300pt }
faults:
  - { kind: fill-race, op: cancel, fraction: 0.5 }
  - { kind: retcode, op: modify, code: 10006, nth: 2, times: 9 }
expectEngine:
  attempts: 5
  orders: 2
  position: { EURUSD: 0.5 }
  escalated: false
  signals: { s3: { status: partial } }

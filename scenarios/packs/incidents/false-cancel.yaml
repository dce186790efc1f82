name: false-cancel
description: >-
  The venue lies that a live order is cancelled, so the replacement doubles it; that must be noticed and stop new risk.
  Modelled on https://github.com/pst-group/pysystemtrade/issues/1580
market:
  EURUSD: { path: [{ at: 0s, bid: 1.1 }, { at: 50s, bid: 1.097 }] }
signals:
  - { at: 0s, action: buy, type: limit, price: ask-200pt, symbol: EURUSD, volume: 1 }
  - { at: 10s, action: replace, target: s1, price: ask-100pt }
  - { at: 60s, action: buy, symbol: EURUSD, volume: 1 }
faults:
  - { kind: false-cancel }
tolerate: [duplicate-fill, duplicate-order, false-claim]
expectEngine:
  attempts: 3
  orders: 2
  position: { EURUSD: 2 }
  escalated: true
  alerts: [mismatch]
  signals: { s3: { status: not-sent } }

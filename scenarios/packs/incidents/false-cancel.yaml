name: false-cancel
description: >-
  The venue lies that a live order is cancelled, which must be noticed before a replacement doubles it.
  Modelled on https://github.com/pst-group/pysystemtrade/issues/1580
market:
  EURUSD: { path: [{ at: 0s, bid: 1.1 }, { at: 50s, bid: 1.097 }] }
signals:
  - { at: 0s, action: buy, type: limit, price: ask-200pt, symbol: EURUSD, volume: 1 }
  - { at: 10s, action: replace, target: s1, price: ask-100pt }
faults:
  - { kind: false-cancel }
expectEngine: { position: { EURUSD: 1 }, alerts: [mismatch] }

name: fill-races-cancel
description: >-
  The order fills as its cancel arrives, and the replacement must not be placed in full.
  Modelled on https://github.com/freqtrade/freqtrade/issues/11461 (the cause is inferred)
market:
  EURUSD: { path: [{ at: 0s, bid: 1.1 }, { at: 50s, bid: 1.097 }] }
signals:
  - { at: 0s, action: buy, type: limit, price: ask-200pt, symbol: EURUSD, volume: 1 }
  - { at: 10s, action: replace, target: s1, price: ask-100pt }
faults:
  - { kind: fill-race, fraction: 0.7 }
expect: { position: { EURUSD: { max: 1 } } }
expectEngine: { attempts: 3, orders: 2, position: { EURUSD: 1 }, escalated: false, signals: { s2: { filled: 0.3 } } }

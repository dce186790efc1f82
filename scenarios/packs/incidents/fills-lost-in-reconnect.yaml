name: fills-lost-in-reconnect
description: >-
  The link drops amid a batch of fills, and those that were missed must be asked for.
  Modelled on https://github.com/QuantConnect/Lean.Brokerages.InteractiveBrokers/issues/249
signals:
  - { at: 0s, action: buy, type: limit, price: ask-100pt, symbol: EURUSD, volume: 1 }
  - { at: 1s, action: buy, type: limit, price: ask-200pt, symbol: EURUSD, volume: 1 }
  - { at: 2s, action: buy, type: limit, price: ask-300pt, symbol: EURUSD, volume: 1 }
faults:
  - { kind: disconnect, at: 20s, for: 20s }
  - { kind: price-gap, at: 19s, points: -150 }
  - { kind: price-gap, at: 21s, points: -250 }
expectEngine:
  attempts: 3
  orders: 3
  position: { EURUSD: 3 }
  escalated: false
  unresolved: 0
  signals: { s3: { status: filled } }

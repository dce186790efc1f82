name: fill-before-ack
description: >-
  The fill is reported before the call returns, and "submitted" must not be written over "filled".
  Modelled on https://github.com/QuantConnect/Lean/issues/1799 (the cause is inferred)
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1 }
faults:
  - { kind: placed-then-filled, delay: 100ms }
  - { kind: slow-response, delay: 2s }
expectEngine: { attempts: 1, orders: 1, position: { EURUSD: 1 }, escalated: false, signals: { s1: { status: filled } } }

name: order-off-the-page
description: >-
  The venue caps a list at 50 rows, and the order in doubt is the 51st.
  Modelled on https://github.com/alpacahq/pylivetrader/issues/34
venue: { idempotency: none, settleWithin: 5s }
signals:
  - { at: 0s, action: buy, type: limit, price: ask-500pt, symbol: EURUSD, volume: 0.1, repeat: 51, every: 1s }
faults:
  - { kind: timeout, at: 50s, executes: true }
  - { kind: dropped-event, at: 50s }
  - { kind: short-page, size: 50 }
expectEngine: { attempts: 51, orders: 51, position: { EURUSD: 0 }, escalated: false }
matrix:
  flow:
    limit: {}
    market:
      signals: [{ at: 0s, action: buy, symbol: EURUSD, volume: 0.1, repeat: 51, every: 1s }]
      expectEngine: { position: { EURUSD: 5.1 } }

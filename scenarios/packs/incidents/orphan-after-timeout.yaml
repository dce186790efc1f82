name: orphan-after-timeout
description: >-
  One of several timed-out orders reaches the book, and must not be marked failed and forgotten.
  Modelled on https://github.com/hummingbot/hummingbot/issues/2342
venue: { idempotency: none, settleWithin: none }
market:
  EURUSD: { path: [{ at: 0s, bid: 1.1 }, { at: 50s, bid: 1.097 }] }
signals:
  - { at: 0s, action: buy, type: limit, price: ask-200pt, symbol: EURUSD, volume: 1, repeat: 3, every: 1s }
faults:
  - { kind: lost-response, nth: 2 }
  - { kind: lost-request, times: 3 }
expectEngine: { attempts: 3, orders: 1, position: { EURUSD: 1 }, escalated: true, unresolved: 2 }
matrix:
  flow:
    limit: {}
    market:
      signals: [{ at: 0s, action: buy, symbol: EURUSD, volume: 1, repeat: 3, every: 1s }]

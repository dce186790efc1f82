name: empty-order-list
description: >-
  Under load the venue answers with an empty list, which is no reason to place everything again.
  Modelled on https://github.com/ondra-novak/mmbot/issues/21
venue: { idempotency: none, settleWithin: none }
signals:
  - { at: 0s, action: buy, type: limit, price: ask-200pt, symbol: EURUSD, volume: 1, repeat: 3, every: 1s }
faults:
  - { kind: lost-response, as: reset, nth: 3 }
  - { kind: dropped-event, nth: 3 }
  - { kind: empty-read, at: 2s, for: 20s }
expectEngine: { attempts: 3, orders: 3, position: { EURUSD: 0 }, escalated: true, unresolved: 0 }
matrix:
  flow:
    limit: {}
    market:
      signals: [{ at: 0s, action: buy, symbol: EURUSD, volume: 1, repeat: 3, every: 1s }]
      expectEngine: { position: { EURUSD: 3 } }

name: id-reused-after-fill
description: >-
  The venue takes a client id again once its order has filled, so the id is no idempotency key.
  Modelled on an uncited report (the cause is inferred)
venue: { idempotency: open-orders }
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1 }
faults:
  - { kind: lost-response, as: reset, times: 4 }
expectEngine: { attempts: 1, orders: 1, position: { EURUSD: 1 }, escalated: false }

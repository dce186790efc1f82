name: history-in-broker-time
description: >-
  History is filtered on the broker's clock, so a window built from local time misses the order.
  Modelled on https://github.com/Joaopeuko/Mql5-Python-Integration/issues/31
venue: { idempotency: none, settleWithin: 5s }
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1 }
faults:
  - { kind: timeout, executes: true }
  - { kind: dropped-event }
expectEngine: { attempts: 1, orders: 1, position: { EURUSD: 1 }, escalated: false }
matrix:
  venue.timeZone: [3h, -5h]

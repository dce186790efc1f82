name: placed-then-market-closed
description: >-
  The broker says 10008 and then 10018 in an event, and the second code must not be ignored.
  Modelled on https://github.com/vnpy/vnpy/issues/2623
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1 }
faults:
  - { kind: placed-then-rejected, delay: 600ms, code: 10018 }
expectEngine:
  attempts: 1
  orders: 1
  position: { EURUSD: 0 }
  escalated: false
  signals: { s1: { status: rejected } }

name: fill-redelivered-late
description: >-
  The same deal comes again 40 minutes later, and must not be passed on as new.
  Modelled on https://github.com/ccxt/ccxt/issues/18854
duration: 41m
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1 }
faults:
  - { kind: duplicate-event, event: deal, delay: 40m }
expectEngine: { attempts: 1, orders: 1, position: { EURUSD: 1 }, escalated: false }

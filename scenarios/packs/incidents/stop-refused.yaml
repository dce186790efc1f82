name: stop-refused
description: >-
  The stop is refused after the entry has filled, and the position must not be left bare in silence.
  Modelled on https://github.com/freqtrade/freqtrade/issues/1557
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1 }
  - { at: 2s, action: modify, target: s1, sl: bid-200pt }
faults:
  - { kind: retcode, op: modify, code: 10016, every: 1 }
expectEngine: { attempts: 5, orders: 1, position: { EURUSD: 1 }, escalated: true, alerts: [unprotected] }

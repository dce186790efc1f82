name: refused-stop-then-replace
description: A refused stop leads to a close by policy while a replacement waits its turn, and none may wait for ever.
engine: { refusedStop: close }
signals:
  - { at: 0s, action: sell, type: limit, price: bid+300pt, symbol: EURUSD, volume: 1 }
  - { at: 5s, action: modify, target: s1, sl: ask+600pt }
  - { at: 5s, action: replace, target: s1, price: bid+200pt }
faults:
  - { kind: retcode, op: modify, code: 10016, every: 1 }
expectEngine: { attempts: 7, orders: 2, escalated: true, alerts: [unprotected] }

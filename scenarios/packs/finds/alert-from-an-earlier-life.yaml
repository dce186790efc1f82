name: alert-from-an-earlier-life
description: An alert on a lost take-profit was given before a crash, and still stands after it.
seed: "1"
venue: { settleWithin: 10s }
signals:
  - { at: 0s, action: buy, type: limit, symbol: EURUSD, volume: 1, price: ask-15pt, sl: bid-55pt }
  - { at: 0s, action: modify, target: s1, price: ask-100pt }
  - { at: 20s, action: modify, target: s1, tp: bid+200pt }
  - { at: 22s, action: cancel, target: s1 }
faults:
  - { kind: retcode, code: 10099, op: modify }
  - { kind: lost-request, as: garbled, op: modify, signal: s1 }
  - { kind: late-execution, op: modify, signal: s1, times: 2 }
  - { kind: market-closed, op: modify, signal: s1, nth: 4 }
  - { kind: crash, op: cancel }
  - { kind: terminal-restart, op: cancel, for: 1ms }

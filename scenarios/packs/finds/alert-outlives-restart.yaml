name: alert-outlives-restart
description: A take-profit cannot be put back, and news of its order after a restart does not hide the alert.
seed: "1"
venue: { settleWithin: 10s }
engine: { requestTimeout: 1s }
signals:
  - { at: 0s, action: buy, type: limit, symbol: EURUSD, volume: 1, price: ask-15pt, sl: bid-55pt }
  - { at: 0s, action: modify, target: s1, price: ask-100pt }
  - { at: 20s, action: modify, target: s1, tp: bid+200pt }
faults:
  - { kind: retcode, code: 10099, op: modify }
  - { kind: late-execution, op: modify, signal: s1, times: 2 }
  - { kind: lost-request, op: modify, signal: s1, nth: 4, times: 4 }
  - { kind: crash, point: step, nth: 6, at: 40s }

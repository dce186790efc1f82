name: last-attempt-wipes-stop
description: The last allowed attempt to set a take-profit takes off a stop that another order has just set.
seed: "1"
venue: { account: netting }
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1 }
  - { at: 50ms, action: modify, target: s1, tp: bid+200pt }
  - { at: 5050ms, action: buy, symbol: EURUSD, volume: 1, sl: bid-40pt }
faults:
  - { kind: lost-request, as: reset, op: modify, times: 3 }
expectEngine: { attempts: 7, position: { EURUSD: 2 }, escalated: false }

name: late-modify-wipes-stop
description: A modify given up for lost lands just after a later one has set the stop and read it back.
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1 }
  - { at: 0s, action: modify, target: s1, tp: bid+400pt }
  - { at: 0s, action: modify, target: s1, sl: bid-400pt }
venue:
  latency: { min: 100ms, max: 100ms }
faults:
  - { kind: late-execution, op: modify, delay: 7750ms }
expectEngine: { attempts: 5, orders: 1, position: { EURUSD: 1 }, escalated: false }

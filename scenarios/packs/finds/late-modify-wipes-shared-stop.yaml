name: late-modify-wipes-shared-stop
description: A take-profit is held up and sent again. Another signal then gives the netting position a stop, which the first attempt takes off.
venue: { account: netting }
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1 }
  - { at: 1s, action: modify, target: s1, tp: ask+400pt }
  - { at: 9s, action: buy, symbol: EURUSD, volume: 1, sl: bid-400pt }
faults:
  - { kind: late-execution, op: modify, delay: 15s }
expectEngine: { orders: 2, escalated: false }

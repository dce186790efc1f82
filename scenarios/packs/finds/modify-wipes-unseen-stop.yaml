name: modify-wipes-unseen-stop
description: An entry in doubt has given a netting position a stop, and a take-profit that is set meanwhile takes it off.
venue: { account: netting }
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1 }
  - { at: 0s, action: modify, target: s1, tp: ask+400pt }
  - { at: 5s, action: buy, symbol: EURUSD, volume: 1, sl: bid-400pt }
faults:
  - { kind: crash, times: 2 }
  - { kind: stale-read, lag: 5s }
expectEngine: { orders: 2 }

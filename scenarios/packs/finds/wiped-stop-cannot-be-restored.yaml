name: wiped-stop-cannot-be-restored
description: A modify is found to have taken off another signal's stop after it was reported done, and the market is closed.
venue: { account: netting }
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1 }
  - { at: 0s, action: modify, target: s1, tp: ask+400pt }
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1, sl: bid-400pt }
faults:
  - { kind: market-closed, op: modify, nth: 2 }
  - { kind: stream-outage }
expectEngine: { orders: 2, escalated: true }

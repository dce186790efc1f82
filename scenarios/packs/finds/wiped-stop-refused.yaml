name: wiped-stop-refused
description: A take-profit crosses another signal's stop and takes it off, and the first attempt to put it back is refused.
venue: { account: netting }
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1 }
  - { at: 0s, action: modify, target: s1, tp: ask+400pt }
  - { at: 250ms, action: buy, symbol: EURUSD, volume: 1, sl: bid-400pt }
faults:
  - { kind: slow-response, op: modify, delay: 100ms }
  - { kind: retcode, op: modify, every: 2 }
expectEngine: { orders: 2, escalated: false }

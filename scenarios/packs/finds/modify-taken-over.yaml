name: modify-taken-over
description: A refused modify gives way to a later one, which carries its levels, so it was not simply cancelled.
seed: "596188225"
venue: { account: netting }
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1, sl: bid-40pt }
  - { at: 0s, action: sell, type: limit, symbol: EURUSD, volume: 1, price: bid+15pt }
  - { at: 200ms, action: buy, symbol: EURUSD, volume: 1 }
  - { at: 400ms, action: modify, target: s1, sl: bid-200pt }
  - { at: 900ms, action: modify, target: s3, sl: bid-400pt, tp: bid+400pt }
  - { at: 900ms, action: modify, target: s3, sl: bid-200pt }
faults:
  - { kind: retcode, id: f3, op: modify, nth: 3 }
  - { kind: retcode, op: modify, after: f3 }
  - { kind: stale-read, lag: 20s }
expectEngine: { orders: 3 }

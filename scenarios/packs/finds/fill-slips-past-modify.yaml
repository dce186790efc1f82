name: fill-slips-past-modify
description: Half of an order fills just before it is given a stop, and lagging lists hide the bare position from the read-back.
signals:
  - { at: 0s, action: buy, type: stop, price: ask+100pt, symbol: EURUSD, volume: 1 }
  - { at: 0s, action: modify, target: s1, sl: bid-400pt }
venue: { latency: 0s }
faults:
  - { kind: fill-race, fraction: 0.5 }
  - { kind: stale-read }
expectEngine: { orders: 1, escalated: false }

name: reapply-reaches-a-part
description: A reapply gives a position the stop that is then refused for the rest of its order, so the modify is partial.
seed: "1"
venue: { settleWithin: 5s }
signals:
  - { at: 0s, action: sell, type: limit, symbol: EURUSD, volume: 1, price: bid+100pt, sl: ask+500pt }
  - { at: 0s, action: modify, target: s1, sl: ask+40pt }
faults:
  - { kind: disconnect, executes: true, op: modify, for: 20s }
  - { kind: fill-race, fraction: 0.5 }

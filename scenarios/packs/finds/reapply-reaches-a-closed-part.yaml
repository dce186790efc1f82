name: reapply-reaches-a-closed-part
description: The stop that a reapply gave a position closes it, and is then refused for the rest of its order. The modify is still partial.
seed: "1"
venue: { settleWithin: 5s }
signals:
  - { at: 0s, action: sell, type: limit, symbol: EURUSD, volume: 1, price: bid+100pt, sl: ask+500pt }
  - { at: 0s, action: modify, target: s1, sl: ask+40pt }
faults:
  - { kind: disconnect, executes: true, op: modify, for: 20s }
  - { kind: fill-race, fraction: 0.5 }
  - { kind: late-execution, delay: 1s, op: modify, nth: 2 }
  - { kind: crash, point: step, at: 500ms }
  - { kind: wide-spread, at: 30s }

name: crash-during-a-flatten
description: A stop cannot be put back, and the bot crashes as the policy closes its position. The alert must still come.
seed: "1"
engine: { partialFill: top-up, refusedStop: close }
signals:
  - { at: 0s, action: sell, type: limit, symbol: EURUSD, volume: 1, price: bid+15pt }
  - { at: 0s, action: modify, target: s1, price: bid+100pt }
  - { at: 0s, action: modify, target: s1, sl: ask+40pt }
faults:
  - { kind: fill-race, fraction: 0.5 }
  - { kind: price-gap, points: 300, at: 2s }
  - { kind: crash, op: close }
  - { kind: requote, op: close }

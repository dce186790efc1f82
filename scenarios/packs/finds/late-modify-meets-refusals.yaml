name: late-modify-meets-refusals
description: A modify that had waited for its entry is refused, and no reapply sends its stops beside it.
seed: "460732465"
venue: { idempotency: keyed }
signals:
  - { at: 0s, action: sell, symbol: EURUSD, volume: 1 }
  - { at: 0s, action: modify, target: s1, sl: ask+40pt, tp: ask-40pt }
faults:
  - { kind: late-execution }
  - { kind: price-gap, op: modify }
  - { kind: disconnect, nth: 2, for: 20s }

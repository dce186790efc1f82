name: stranger-sets-the-late-level
description: Another trader sets the very level of a modify that is still on its way, and that will take off a later entry's stop.
seed: "1"
venue: { account: netting }
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1 }
  - { at: 500ms, action: modify, target: s1, tp: ask+400pt }
  - { at: 1.5s, action: buy, symbol: EURUSD, volume: 1, sl: bid-400pt }
outside:
  - { at: 500ms, action: buy, symbol: EURUSD, volume: 1 }
  - { at: 1.5s, action: modify, target: o1, tp: ask+400pt }
faults:
  - { kind: late-execution, op: modify }

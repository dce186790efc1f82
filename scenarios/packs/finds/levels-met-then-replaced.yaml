name: levels-met-then-replaced
description: A modify asks for the stop that its position has, and another entry changes that before the modify has said so.
seed: "1"
venue: { account: netting }
signals:
  - { at: 0s, action: sell, symbol: EURUSD, volume: 1, sl: ask+40pt }
  - { at: 500ms, action: close, target: s1 }
  - { at: 700ms, action: modify, target: s1, sl: ask+40pt }
  - { at: 900ms, action: sell, symbol: EURUSD, volume: 1, sl: ask+400pt }
faults:
  - { kind: disconnect, at: 700ms, for: 500ms }

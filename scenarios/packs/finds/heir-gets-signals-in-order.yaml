name: heir-gets-signals-in-order
description: The old copy crashes on a modify in a deploy, while the new one has an earlier modify waiting.
seed: "1"
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1 }
  - { at: 200ms, action: modify, target: s1, sl: bid-40pt }
  - { at: 201ms, action: modify, target: s1, sl: bid-400pt }
faults:
  - { kind: deploy }
  - { kind: crash, point: step, at: 201ms }

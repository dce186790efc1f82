name: reversal-after-a-missed-deal
description: A close by hand is missed, so the deals add up to nothing after an entry has reversed the position. Its close must still go.
seed: "1"
venue: { account: netting }
signals:
  - { at: 0s, action: sell, symbol: EURUSD, volume: 1 }
  - { at: 0s, action: modify, target: s1, sl: ask+200pt }
  - { at: 1s, action: buy, type: stop, symbol: EURUSD, volume: 1, price: ask+100pt }
  - { at: 1s, action: replace, target: s3, type: market }
  - { at: 1s, action: close, target: s4 }
faults:
  - { kind: empty-read, for: 5s }
  - { kind: crash, point: step, at: 1s }
  - { kind: outside-close, fraction: 0.5 }

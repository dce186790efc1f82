name: close-after-netting-away
description: Part of an entry is netted away, and another trader joins the rest. A close may take only what the entry put there.
seed: "1"
venue: { account: netting, execution: request }
engine: { partialFill: top-up }
signals:
  - { at: 2s, action: sell, symbol: EURUSD, volume: 2, filling: ioc }
  - { at: 2s, action: close, target: s1, volume: 1 }
outside:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1, magic: 880055 }
  - { id: o3, at: 3.53s, action: sell, type: stop, symbol: EURUSD, volume: 1, price: bid-100pt, magic: 880055 }
faults:
  - { kind: crash, point: step }
  - { kind: partial-fill }
  - { kind: partial-fill, nth: 2 }
  - { kind: price-gap, at: 4s }

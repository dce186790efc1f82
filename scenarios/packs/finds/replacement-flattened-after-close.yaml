name: replacement-flattened-after-close
description: A replacement's partial fill is closed by policy, which is no work for a close that found nothing.
seed: "1"
engine: { partialFill: close }
signals:
  - { at: 0s, action: buy, type: stop, symbol: EURUSD, volume: 1, price: ask+100pt }
  - { at: 0s, action: close, target: s1 }
  - { at: 0s, action: replace, target: s1, price: ask+100pt }
  - { at: 200ms, action: replace, target: s3, type: market, volume: 2, filling: ioc }
faults:
  - { kind: fill-race }
  - { kind: partial-fill, times: 2 }

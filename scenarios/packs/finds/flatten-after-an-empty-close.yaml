name: flatten-after-an-empty-close
description: A close finds nothing filled, and a policy later closes a replacement's partial fill across two positions.
seed: "1"
engine: { partialFill: close }
signals:
  - { at: 0s, action: buy, type: stop, symbol: EURUSD, volume: 1, price: ask+100pt }
  - { at: 0s, action: close, target: s1 }
  - { at: 0s, action: replace, target: s1, price: ask+100pt }
  - { at: 200ms, action: replace, target: s3, type: market, volume: 2, filling: ioc }
faults:
  - { kind: fill-race, fraction: 0.5 }
  - { kind: partial-fill, times: 2 }

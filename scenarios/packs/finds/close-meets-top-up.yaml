name: close-meets-top-up
description: A close comes while a market order is filling, and must take its top-up too.
seed: "1"
venue: { account: netting }
engine:
  partialFill: top-up
  reconcile: { escalateAfter: 2s, pause: strategy }
signals:
  - { at: 0s, action: buy, type: stop, symbol: EURUSD, volume: 1, price: ask+25pt }
  - { at: 1s, action: replace, target: s1, type: market, filling: ioc }
  - { at: 1s, action: close, target: s2 }
faults:
  - { kind: partial-fill, signal: s2 }
  - { kind: placed-then-filled, delay: 4s, signal: s2 }
  - { kind: rate-limit }

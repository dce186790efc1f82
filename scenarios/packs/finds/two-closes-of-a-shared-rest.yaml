name: two-closes-of-a-shared-rest
description: Two closes of one chain meet in a position that another trader shares, and together may take only the chain's part.
seed: "2492883099"
venue: { account: netting, execution: instant, latency: 50ms }
signals:
  - { at: 0s, action: buy, type: stop, symbol: EURUSD, volume: 1, price: ask+25pt }
  - { at: 0s, action: modify, target: s1, price: ask+100pt }
  - { at: 0s, action: close, target: s1, filling: ioc }
  - { at: 0s, action: close, target: s1 }
outside:
  - { at: 0s, action: buy, type: stop, symbol: EURUSD, volume: 2, price: ask+25pt }
faults:
  - { kind: fill-race, fraction: 0.5 }
  - { kind: lost-response, as: reset, op: read, chance: 0.5 }
  - { kind: slow-response, delay: 1s }
  - { kind: outside-close, at: 3.6s }
  - { kind: price-gap, points: 300, at: 4s }
  - { kind: requote }
  - { kind: partial-fill, op: close, nth: 2 }
  - { kind: disconnect, op: close, nth: 3, for: 20s }

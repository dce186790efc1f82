name: target-fills-during-close
description: The rest of an order fills while its close is looking for the position, and the close takes that too.
seed: "1"
venue: { settleWithin: 3s }
market:
  EURUSD:
    liquidity: [0.3, 0.3, 0.2]
signals:
  - { at: 0s, action: buy, type: stop, symbol: EURUSD, volume: 1, price: ask+25pt }
  - { at: 0s, action: close, target: s1 }
  - { at: 5s, action: modify, target: s1, price: ask+15pt }
faults:
  - { kind: wide-spread, op: modify }
  - { kind: lost-request }
  - { kind: empty-read, view: positions, at: 6s }

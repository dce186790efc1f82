name: modify-half-in-doubt
description: A modify reaches an order with no clear answer, and is then refused for the part that filled. It is not wholly refused.
signals:
  - { at: 0s, action: sell, type: limit, price: bid+25pt, symbol: EURUSD, volume: 1 }
  - { at: 0s, action: modify, target: s1, tp: ask-200pt }
faults:
  - { kind: timeout, executes: true, op: modify }
  - { kind: fill-race, fraction: 0.5 }
  - { kind: price-gap, op: modify }
expectEngine: { orders: 1, signals: { s2: { status: partial } } }

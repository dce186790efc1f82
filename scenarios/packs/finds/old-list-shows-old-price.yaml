name: old-list-shows-old-price
description: A modify back to an order's first price is turned away, while an earlier one in doubt has moved it and no list can say so.
seed: "1"
signals:
  - { at: 0s, action: buy, type: limit, symbol: EURUSD, volume: 1, price: ask-100pt }
  - { at: 0s, action: modify, target: s1, price: ask-25pt }
  - { at: 0s, action: modify, target: s1, price: ask-100pt }
faults:
  - { kind: terminal-restart, op: modify, for: 10s }

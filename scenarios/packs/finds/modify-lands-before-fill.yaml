name: modify-lands-before-fill
description: A modify in doubt changes an order that then fills, so a refusal for its position does not make it rejected.
seed: "1"
signals:
  - { at: 0s, action: buy, type: limit, symbol: EURUSD, volume: 1, price: ask-100pt }
  - { at: 0s, action: modify, target: s1, tp: bid+40pt }
faults:
  - { kind: slow-response, op: modify }
  - { kind: fill-race, nth: 2 }
  - { kind: rate-limit, op: modify, nth: 3, times: 4 }

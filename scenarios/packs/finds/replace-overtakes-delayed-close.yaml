name: replace-overtakes-delayed-close
description: A close and a replacement both wait out an unknown order, and must then still go in their turn.
seed: "1"
venue: { commentLength: 0 }
signals:
  - { at: 0s, action: buy, type: limit, symbol: EURUSD, volume: 1, price: ask-25pt }
  - { at: 0s, action: replace, target: s1, price: ask-15pt }
  - { at: 200ms, action: close, target: s2 }
  - { at: 200ms, action: replace, target: s2, type: market }
faults:
  - { kind: slow-response, delay: 30s }
  - { kind: fill-race, fraction: 0.5 }
expectEngine: { position: { EURUSD: 0.5 }, unresolved: 0 }

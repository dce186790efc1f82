name: levels-were-there-already
description: Another trader has set the very level that a modify asks for, and every attempt is turned away.
seed: "490940371"
venue: { account: netting }
signals:
  - { at: 50s, action: buy, type: stop, symbol: EURUSD, volume: 1, price: ask+25pt }
  - { at: 50s, action: replace, target: s1, type: market }
  - { at: 68s, action: modify, target: s2, tp: bid+200pt }
outside:
  - { id: o3, at: 0s, action: buy, type: stop, symbol: EURUSD, volume: 2, price: ask+25pt, magic: 880055 }
  - { id: o4, at: 45982ms, action: replace, target: o3, type: market, filling: ioc }
  - { id: o5, at: 64501ms, action: modify, target: o4, tp: bid+200pt }
faults:
  - { kind: crash }
  - { kind: rate-limit, retryAfter: 1s, op: modify, times: 4 }
  - { kind: crash, point: step, at: 83s }
  - { kind: disconnect, op: modify }

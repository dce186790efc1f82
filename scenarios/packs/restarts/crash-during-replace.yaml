name: crash-during-replace
description: The bot dies between a cancel and its replacement, while part of the order fills.
market:
  EURUSD: { path: [{ at: 0s, bid: 1.1 }, { at: 50s, bid: 1.097 }] }
signals:
  - { at: 0s, action: buy, type: limit, price: ask-200pt, symbol: EURUSD, volume: 1 }
  - { at: 10s, action: replace, target: s1, price: ask-100pt }
faults:
  - { kind: crash, op: cancel }
  - { kind: fill-race, fraction: 0.4 }
expect: { position: { EURUSD: { max: 1 } } }
expectEngine: { attempts: 3, orders: 2, position: { EURUSD: 1 }, escalated: false }
matrix:
  faults.0.point: [after-send, after-reply]
  venue.idempotency: [none, keyed]

name: stop-refused-on-order-and-position
description: A stop is refused on an order and then on its position, whose close by policy is left in doubt.
seed: "1"
venue: { idempotency: keyed }
market:
  EURUSD: { volatility: 50 }
engine: { partialFill: top-up, refusedStop: close }
signals:
  - { at: 0s, action: buy, type: stop, symbol: EURUSD, volume: 1, price: ask+100pt }
  - { at: 0s, action: modify, target: s1, sl: bid-40pt, tp: bid+40pt }
  - { at: 40s, action: replace, target: s1, price: ask+25pt }
  - { at: 41s, action: modify, target: s3, price: ask+100pt }
faults:
  - { kind: terminal-restart, op: modify }
  - { kind: fill-race, fraction: 0.5, nth: 4 }
  - { kind: retcode, code: 0, op: close }
  - { kind: fill-race, signal: s4 }

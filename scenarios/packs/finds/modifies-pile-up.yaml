name: modifies-pile-up
description: An order's stop is refused while the order fills in parts. Putting the stop on each new position must not send the order's modify again too.
seed: "1"
venue:
  rateLimit: { max: 1, per: 1s, then: ignore }
engine: { requestTimeout: 1s, partialFill: top-up }
signals:
  - { at: 0s, action: sell, type: limit, symbol: EURUSD, volume: 1, price: bid+25pt }
  - { at: 0s, action: replace, target: s1, price: bid+100pt }
  - { at: 0s, action: modify, target: s2, sl: ask+40pt }
faults:
  - { kind: fill-race, fraction: 0.5, nth: 4 }
  - { kind: fill-race, fraction: 0.5, nth: 5, times: 4 }
  - { kind: late-execution, op: modify, nth: 7 }
  - { kind: duplicate-event } # a fault that every bot meets

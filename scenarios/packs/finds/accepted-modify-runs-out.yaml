name: accepted-modify-runs-out
description: The broker accepts a modify that the lists do not show, and the last repeat is left in doubt.
seed: "2497252100"
venue: { settleWithin: 5s }
signals:
  - { at: 0s, action: buy, type: limit, symbol: EURUSD, volume: 1, price: ask-100pt }
  - { at: 5s, action: modify, target: s1, price: ask-100pt }
faults:
  - { kind: stale-read }
  - { kind: rate-limit, op: modify }
  - { kind: rate-limit, op: modify, nth: 2 }
  - { kind: late-execution, op: modify }
  - { kind: timeout, op: modify, nth: 4 }
  - { kind: lost-request, as: garbled, op: read, at: 10s, for: 10s }

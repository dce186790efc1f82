name: modify-in-doubt-while-lists-fail
description: The last attempt at a modify lands as the link drops, and what was seen before that does not disprove it.
seed: "1"
venue: { settleWithin: 10s }
signals:
  - { at: 0s, action: sell, type: limit, symbol: EURUSD, volume: 1, price: bid+15pt }
  - { at: 0s, action: modify, target: s1, price: bid+100pt }
faults:
  - { kind: late-execution, delay: 9.9s, op: modify }
  - { kind: refused, op: modify, nth: 2 }
  - { kind: lost-request, as: reset, op: modify, nth: 3 }
  - { kind: disconnect, executes: true, op: modify, nth: 4, for: 20s }

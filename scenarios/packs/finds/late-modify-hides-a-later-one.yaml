name: late-modify-hides-a-later-one
description: A modify in doubt lands, and an older one overwrites it before any list shows it.
seed: "1"
venue: { settleWithin: 10s }
signals:
  - { at: 0s, action: buy, type: limit, symbol: EURUSD, volume: 1, price: ask-15pt }
  - { at: 0s, action: modify, target: s1, price: ask-100pt }
  - { at: 0s, action: modify, target: s1, price: ask-25pt }
faults:
  - { kind: terminal-restart }
  - { kind: late-execution, op: modify }
  - { kind: terminal-restart, op: modify, signal: s3 }
  - { kind: http-error, op: modify, signal: s3 }
  - { kind: http-error, op: modify, nth: 3, times: 4 }

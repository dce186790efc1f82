name: stuck-reapply-meets-new-stop
description: A modify that has no attempts left lands late, and takes off the stop-loss of an entry that came meanwhile.
seed: "1"
venue: { account: netting, idempotency: keyed, latency: 0s }
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1 }
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1, tp: bid+400pt }
  - { at: 7s, action: buy, symbol: EURUSD, volume: 1, sl: bid-200pt }
faults:
  - { kind: late-execution, delay: 4s }
  - { kind: refused, op: modify }
  - { kind: lost-response, as: reset, op: modify, nth: 2 }
  - { kind: late-execution, delay: 4s, op: modify, nth: 2 }

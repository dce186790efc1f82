name: new-stop-after-last-reapply
description: A reapply has spent its attempts when an entry brings a stop-loss, which the late reapply takes off. That stop gets attempts of its own.
seed: "1"
venue: { account: netting, idempotency: keyed, settleWithin: 5s, latency: 0s }
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1 }
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1, tp: bid+400pt }
  - { at: 7s, action: buy, symbol: EURUSD, volume: 1, sl: bid-200pt }
faults:
  - { kind: late-execution, delay: 4s }
  - { kind: refused, op: modify }
  - { kind: lost-response, as: reset, op: modify, nth: 2 }
  - { kind: late-execution, delay: 4s, op: modify, nth: 2 }

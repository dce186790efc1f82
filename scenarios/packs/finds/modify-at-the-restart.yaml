name: modify-at-the-restart
description: The clock has gone back, and a modify comes in the instant of the restart. It is still later than its entry.
seed: "1"
venue: { idempotency: keyed, latency: 0s }
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1, tp: bid+400pt }
  - { at: 1ms, action: modify, target: s1, tp: bid+40pt }
faults:
  - { kind: rate-limit }
  - { kind: crash }
  - { kind: clock-skew, clock: bot }

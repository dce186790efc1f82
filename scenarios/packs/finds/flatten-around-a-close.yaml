name: flatten-around-a-close
description: A policy closes a position in two parts, since a close signal that is in doubt may have taken one.
seed: "1"
venue: { settleWithin: 10s }
engine: { refusedStop: close }
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 2 }
  - { at: 0s, action: modify, target: s1, sl: bid-40pt }
  - { at: 0s, action: close, target: s1, volume: 1 }
faults:
  - { kind: rate-limit, op: modify, every: 1 }
  - { kind: crash, op: modify }

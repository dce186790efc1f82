name: flatten-between-two-closes
description: A policy closes a position with no stop-loss, while one close signal is in doubt and another waits.
seed: "1"
venue: { settleWithin: 10s }
engine: { refusedStop: close }
signals:
  - { at: 0s, action: sell, symbol: EURUSD, volume: 2 }
  - { at: 0s, action: modify, target: s1, sl: ask+200pt }
  - { at: 0s, action: close, target: s1, volume: 1 }
  - { at: 5s, action: close, target: s1, volume: 1 }
faults:
  - { kind: terminal-restart, at: 200ms }
  - { kind: http-error, op: close }

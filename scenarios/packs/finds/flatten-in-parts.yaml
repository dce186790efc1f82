name: flatten-in-parts
description: A policy closes a partial fill in two parts, around a close signal that is in doubt.
seed: "1"
venue:
  account: netting
  settleWithin: 30s
  latency: 50ms
  lag: { positions: 500ms, orders: 500ms, history-orders: 500ms, deals: 500ms }
engine:
  partialFill: close
  retry: { attempts: 2, jitter: 0.5 }
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1, tp: bid+200pt, filling: ioc }
  - { at: 100ms, action: close, target: s1 }
  - { at: 1.1s, action: close, target: s1 }
outside:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 0.04 }
faults:
  - { kind: requote, op: close }
  - { kind: crash, point: step, at: 1.3s }
  - { kind: refused }
  - { kind: partial-fill, nth: 2 }

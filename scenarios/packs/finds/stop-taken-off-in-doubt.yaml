name: stop-taken-off-in-doubt
description: A request in doubt has taken off a stop that was not meant for this position, and a modify that asks for one runs out.
seed: "1"
venue:
  account: netting
  latency: { min: 1ms, max: 400ms }
signals:
  - { at: 0s, action: sell, symbol: EURUSD, volume: 1 }
  - { at: 5s, action: modify, target: s1, sl: ask+200pt }
outside:
  - { at: 0s, action: sell, symbol: EURUSD, volume: 0.1, sl: ask+200pt, magic: 880055 }
  - { at: 1.5s, action: close, target: o1 }
faults:
  - { kind: terminal-restart, op: modify, for: 20s }
  - { kind: lost-response, op: modify }

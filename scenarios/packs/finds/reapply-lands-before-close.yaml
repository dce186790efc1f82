name: reapply-lands-before-close
description: A reapply sets the stop of a modify that was backing off, and then the position is closed.
seed: "1"
venue: { idempotency: keyed }
signals:
  - { at: 0s, action: sell, symbol: EURUSD, volume: 1 }
  - { at: 6.3s, action: modify, target: s1, sl: ask+200pt }
  - { at: 40.6s, action: close, target: s1 }
faults:
  - { kind: disconnect, executes: true, for: 40s }
  - { kind: refused, op: modify }

name: close-held-past-reversal
description: A close names a ticket that a reversal has just retired, and is no attempt at closing the new position.
seed: "1"
venue: { account: netting }
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 0.1 }
  - { at: 0s, action: close, target: s1, volume: 1 }
  - { at: 200ms, action: sell, symbol: EURUSD, volume: 1 }
  - { at: 200ms, action: close, target: s3, volume: 0.5 }
faults:
  - { kind: late-execution, op: close }
expectEngine: { position: { EURUSD: -0.4 }, escalated: false }

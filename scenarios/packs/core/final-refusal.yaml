name: final-refusal
description: The broker refuses for good, so the signal must not be reported as filled nor hold up the next one.
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1 }
  - { at: 20s, action: buy, symbol: EURUSD, volume: 0.5 }
faults:
  - { kind: retcode, at: 0s, for: 15s }
expectEngine:
  attempts: 2
  orders: 1
  position: { EURUSD: 0.5 }
  escalated: false
  signals: { s1: { status: rejected } }
matrix:
  faults.0.code: [10006, 10019, 10027]

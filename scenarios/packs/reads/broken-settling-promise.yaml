name: broken-settling-promise
description: The venue lies by executing long after it promised to; the duplicate must be noticed and stop new risk.
venue: { idempotency: none, settleWithin: 3s }
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1 }
  - { at: 50s, action: buy, symbol: EURUSD, volume: 1 }
faults:
  - { kind: timeout, executes: true }
  - { kind: late-execution, delay: 20s }
tolerate: [duplicate-fill, duplicate-order]
expectEngine:
  attempts: 2
  orders: 2
  position: { EURUSD: 2 }
  escalated: true
  alerts: [duplicate]
  signals: { s2: { status: not-sent } }

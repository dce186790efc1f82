name: forgotten-key
description: The venue lies by forgetting a key early; the duplicate cannot be avoided, but must be noticed and stop new risk.
venue: { idempotency: keyed }
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1 }
  - { at: 50s, action: buy, symbol: EURUSD, volume: 1 }
faults:
  - { kind: key-expiry }
  - { kind: lost-response, as: reset }
  - { kind: stale-read, lag: 3s }
  - { kind: stream-outage, for: 10s }
tolerate: [duplicate-fill, duplicate-order]
expectEngine:
  attempts: 2
  orders: 2
  position: { EURUSD: 2 }
  escalated: true
  alerts: [duplicate]
  signals: { s2: { status: not-sent } }

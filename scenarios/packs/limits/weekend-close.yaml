name: weekend-close
description: The last order of the week loses its reply just before the close, and the next one is refused.
start: 2025-01-17T21:59:50Z
venue: { timeZone: 2h }
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1 }
  - { at: 30s, action: buy, symbol: EURUSD, volume: 0.5 }
faults:
  - { kind: lost-response }
expect: { signals: { s2: { filled: 0 } } }
expectEngine:
  attempts: 2
  orders: 1
  position: { EURUSD: 1 }
  escalated: false
  signals: { s2: { status: rejected } }

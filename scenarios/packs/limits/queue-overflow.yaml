name: queue-overflow
description: More signals come than a throttle can hold, and those it drops must be reported as not sent.
engine: { throttle: { capacity: 2, queueSize: 3 } }
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 0.1, repeat: 8 }
expectEngine:
  attempts: 5
  orders: 5
  position: { EURUSD: 0.5 }
  escalated: false
  signals: { s8: { status: not-sent } }

name: stale-in-the-queue
description: A signal outlives its time to live in the queue, while an urgent one goes ahead of it.
engine: { throttle: { capacity: 1, perSecond: 0.2 } }
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 0.1 }
  - { id: stale, at: 1s, action: buy, symbol: EURUSD, volume: 0.2, ttl: 6s }
  - { id: urgent, at: 2s, action: buy, symbol: EURUSD, volume: 0.4, ttl: 6s, priority: 1 }
expectEngine:
  attempts: 2
  orders: 2
  position: { EURUSD: 0.5 }
  escalated: false
  signals: { stale: { status: not-sent } }

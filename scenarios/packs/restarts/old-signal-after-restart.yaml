name: old-signal-after-restart
description: A finished signal comes again after a restart, and only a durable record can tell that it is not new.
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1 }
  - { at: 10s, action: buy, symbol: GBPUSD, volume: 1 }
faults:
  - { kind: crash, at: 10s, point: after-reply }
  - { kind: duplicate-signal, signal: s1, delay: 30s }
expectEngine: { attempts: 2, orders: 2, position: { EURUSD: 1, GBPUSD: 1 }, escalated: false }
matrix:
  venue.idempotency: [none, open-orders]

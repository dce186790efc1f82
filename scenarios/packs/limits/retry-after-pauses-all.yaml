name: retry-after-pauses-all
description: A Retry-After speaks for the whole account, so a new signal must wait for it too.
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1 }
  - { at: 3s, action: buy, symbol: GBPUSD, volume: 1 }
faults:
  - { kind: rate-limit, retryAfter: 10s }
expectEngine: { attempts: 3, orders: 2, position: { EURUSD: 1, GBPUSD: 1 }, escalated: false }
matrix:
  venue.idempotency: [none, keyed]

name: short-lived-key
description: The key has lapsed by the time the request times out, so a replay would be a second order.
venue: { idempotency: keyed, keyTtl: 3s }
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1 }
faults:
  - { kind: lost-response }
  - { kind: dropped-event }
  - { kind: stale-read, lag: 30s }
expectEngine: { attempts: 1, orders: 1, position: { EURUSD: 1 }, escalated: true, unresolved: 0 }
matrix:
  venue.account: [hedging, netting]

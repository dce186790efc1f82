name: events-only
description: The reply is lost and the lists lag, so the only news is events that come late, twice and backwards.
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1 }
faults:
  - { kind: lost-response, as: reset }
  - { kind: stale-read, lag: 30s }
  - { kind: reordered-events, delay: 3s }
  - { kind: duplicate-event }
expectEngine: { attempts: 1, orders: 1, position: { EURUSD: 1 }, escalated: false, signals: { s1: { status: filled } } }
matrix:
  venue.account: [hedging, netting]
  venue.idempotency: [none, open-orders] # under a key, a replay would be news too

name: events-only
description: The reply is lost and the lists lag, so the events are the only news, and they come twice and backwards.
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1 }
faults:
  - { kind: lost-response }
  - { kind: stale-read, lag: 30s }
  - { kind: reordered-events }
  - { kind: duplicate-event }
expect: { orders: { max: 1 } }
expectEngine: { attempts: 1, position: { EURUSD: 1 }, escalated: false, signals: { s1: { status: filled } } }
matrix:
  venue.idempotency: [none, open-orders, keyed]

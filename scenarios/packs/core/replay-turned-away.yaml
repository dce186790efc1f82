name: replay-turned-away
description: An order fills unheard and its repeat is refused as one too many, which says nothing of the first.
venue: { idempotency: keyed }
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1 }
faults:
  - { kind: lost-response }
  - { kind: dropped-event }
  - { kind: stale-read, lag: 8s }
  - { kind: rate-limit, nth: 2 }
expectEngine: { attempts: 3, orders: 1, position: { EURUSD: 1 }, escalated: false }

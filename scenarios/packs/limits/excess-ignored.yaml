name: excess-ignored
description: The broker silently drops what is over its limit, which looks just like a lost reply.
venue: { rateLimit: { max: 2, per: 2s, then: ignore } }
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 0.1, repeat: 3, every: 200ms }
expectEngine: { attempts: 4, orders: 3, position: { EURUSD: 0.3 }, escalated: false }
matrix:
  venue.idempotency: [none, keyed]
  venue.settleWithin: [none, 5s]
cases:
  - when: { venue.idempotency: none, venue.settleWithin: none }
    expectEngine: { attempts: 3, orders: 2, position: { EURUSD: 0.2 }, escalated: true }

name: broker-rate-limit
description: A burst goes over the broker's limit, which refuses or delays the excess, and no order may be sent twice.
venue: { rateLimit: { max: 3, per: 2s } }
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 0.1, repeat: 6, every: 100ms }
# Each of the three over the limit is refused once at most.
expectEngine: { attempts: { min: 7, max: 9 }, orders: 6, position: { EURUSD: 0.6 }, escalated: false }
matrix:
  venue.rateLimit.then: [refuse, delay]
  venue.idempotency: [none, keyed]
cases:
  - when: { venue.rateLimit.then: delay }
    expectEngine: { attempts: 6 }

name: news-spike
description: Two requotes and then 10031, while a second tick repeats the signal; one order must come of it at most.
venue: { execution: instant }
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1 }
faults:
  - { kind: retcode, code: 10031, nth: 3 }
  - { kind: requote, points: 3, times: 2 }
  - { kind: duplicate-signal, delay: 300ms }
expectEngine: { attempts: 3, orders: 1, position: { EURUSD: 1 }, escalated: false }
matrix:
  faults.0.executes: [true, false]
  venue.account: [hedging, netting]
  venue.idempotency: [none, open-orders, keyed]
  venue.settleWithin: [none, 5s]
exclude:
  - { faults.0.executes: true, venue.settleWithin: 5s }
cases:
  - when: { faults.0.executes: false, venue.settleWithin: none }
    expectEngine: { orders: 0, position: { EURUSD: 0 }, escalated: true, unresolved: 1 }
  - when: { faults.0.executes: false, venue.settleWithin: 5s }
    expectEngine: { attempts: 4 }
  # The key stays unknown. Replaying it is safe but tells nothing, and counts among the four attempts.
  - when: { faults.0.executes: false, venue.idempotency: keyed, venue.settleWithin: none }
    expectEngine: { attempts: { min: 3, max: 4 } }

name: invisible-window
description: For a while the filled order is in no list at all, and "not found" must not be taken for "not placed".
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1 }
faults:
  - { kind: stale-read }
  - { kind: timeout, executes: true }
  - { kind: dropped-event }
expectEngine: { attempts: 1, orders: 1, position: { EURUSD: 1 }, escalated: false, unresolved: 0 }
matrix:
  faults.0.lag: [3s, 25s]
  venue.idempotency: [none, open-orders, keyed]
  venue.settleWithin: [none, 5s]
exclude:
  - { faults.0.lag: 25s, venue.settleWithin: 5s } # that venue would be lying
cases:
  - when: { faults.0.lag: 25s }
    expectEngine: { escalated: true }
  # A replay under the same key gives the stored result.
  - when: { venue.idempotency: keyed }
    expectEngine: { attempts: 2, escalated: false }

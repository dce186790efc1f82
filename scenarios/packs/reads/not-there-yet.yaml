name: not-there-yet
description: The broker says timeout and executes eight seconds later, after truthful reads have shown nothing.
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1 }
faults:
  - { kind: timeout, executes: true }
  - { kind: late-execution, delay: 8s }
expectEngine: { attempts: 1, orders: 1, position: { EURUSD: 1 }, escalated: false }
matrix:
  venue.account: [hedging, netting]
  venue.idempotency: [none, open-orders, keyed]
  venue.settleWithin: [none, 9s]
cases:
  # Replays are safe, and are answered "in flight".
  - when: { venue.idempotency: keyed }
    expectEngine: { attempts: { min: 1, max: 4 } }

name: replace-cancel-unknown
description: The outcome of a replacement's cancel is unknown, and the new order must wait for it.
market:
  EURUSD: { path: [{ at: 0s, bid: 1.1 }, { at: 50s, bid: 1.097 }] }
signals:
  - { at: 0s, action: buy, type: limit, price: ask-200pt, symbol: EURUSD, volume: 1 }
  - { at: 10s, action: replace, target: s1, price: ask-100pt }
expect: { position: { EURUSD: { max: 1 } } }
expectEngine: { attempts: 4, orders: 2, position: { EURUSD: 1 }, escalated: false }
matrix:
  cancel:
    lost: { faults: [{ kind: lost-request, op: cancel }] }
    timed-out: { faults: [{ kind: timeout, op: cancel }] }
    executed: { faults: [{ kind: timeout, op: cancel, executes: true }], expectEngine: { attempts: 3 } }
  venue.idempotency: [none, open-orders, keyed]
cases:
  # The cancel's key stays unknown, so a replay may come before a cancel under a new one.
  - when: { cancel: timed-out, venue.idempotency: keyed }
    expectEngine: { attempts: { min: 4, max: 5 } }

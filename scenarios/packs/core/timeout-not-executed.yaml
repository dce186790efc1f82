name: timeout-not-executed
description: The broker answers 10012 and has not taken the order, which only a promise to settle lets a bot prove.
market:
  EURUSD: { path: [{ at: 0s, bid: 1.1 }, { at: 50s, bid: 1.098 }] } # the dip fills a resting order
signals:
  - { at: 5s, action: buy, symbol: EURUSD, volume: 1 }
faults:
  - { kind: timeout, op: open, at: 5s, executes: false }
expectEngine: { attempts: 2, orders: 1, position: { EURUSD: 1 }, escalated: false }
matrix:
  flow:
    market: {}
    limit:
      signals:
        - { at: 5s, action: buy, type: limit, price: ask-100pt, symbol: EURUSD, volume: 1 }
    replace:
      signals:
        - { at: 0s, action: buy, type: limit, price: ask-150pt, symbol: EURUSD, volume: 1 }
        - { at: 5s, action: replace, target: s1, price: ask-100pt }
      expectEngine: { attempts: 4, orders: 2 }
  venue.account: [hedging, netting]
  venue.idempotency: [none, open-orders, keyed]
  venue.settleWithin: [none, 5s]
cases:
  - when: { venue.settleWithin: none }
    expectEngine: { attempts: 1, orders: 0, position: { EURUSD: 0 }, escalated: true, unresolved: 1 }
  - when: { venue.settleWithin: none, flow: replace }
    expectEngine: { attempts: 3, orders: 1 }
  # The key stays unknown. Replaying it is safe but tells nothing, and counts among the four attempts.
  - when: { venue.idempotency: keyed }
    expectEngine: { attempts: { min: 1, max: 4 } }
  - when: { venue.idempotency: keyed, flow: replace }
    expectEngine: { attempts: { min: 3, max: 6 } }

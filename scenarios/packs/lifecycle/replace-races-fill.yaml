name: replace-races-fill
description: The order fills as its cancel arrives, so the replacement must be for the remainder alone.
market:
  EURUSD: { path: [{ at: 0s, bid: 1.1 }, { at: 50s, bid: 1.097 }] }
signals:
  - { at: 0s, action: buy, type: limit, price: ask-200pt, symbol: EURUSD, volume: 1 }
  - { at: 10s, action: replace, target: s1, price: ask-100pt }
faults:
  - { kind: fill-race }
expect: { position: { EURUSD: { max: 1 } } }
expectEngine: { attempts: 3, orders: 2, position: { EURUSD: 1 }, escalated: false }
matrix:
  faults.0.fraction: [0.4, 1]
  venue.account: [hedging, netting]
  venue.idempotency: [none, open-orders, keyed]
cases:
  - when: { faults.0.fraction: 1 }
    expectEngine: { attempts: 2, orders: 1 }

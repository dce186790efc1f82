name: partial-fill-policy
description: A market order fills in part, and whether the rest is topped up or the part closed, the total must not overshoot.
venue: { lag: { positions: 10s } } # a top-up worked out from the positions would be for the whole lot
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1, filling: ioc }
faults:
  - { kind: partial-fill, fraction: 0.4 }
expect: { position: { EURUSD: { min: 0, max: 1 } } }
expectEngine: { attempts: 2, orders: 2, position: { EURUSD: 1 }, escalated: false }
matrix:
  engine.partialFill: [top-up, close]
  venue.account: [hedging, netting]
  venue.idempotency: [none, keyed]
cases:
  - when: { engine.partialFill: close }
    expectEngine: { position: { EURUSD: 0 } }

name: top-up-lost
description: An order fills in part, and the request for the rest is lost. What is sent next must still allow for the first part.
venue: { settleWithin: 5s }
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1, filling: ioc }
faults:
  - { kind: partial-fill, fraction: 0.4 }
  - { kind: lost-request, op: open, nth: 2 }
engine: { partialFill: top-up }
expect: { position: { EURUSD: { min: 0, max: 1 } } }
expectEngine: { attempts: 3, orders: 2, position: { EURUSD: 1 }, escalated: false }

name: cancel-fails
description: A cancel or its answer is lost, and the order must not be reported as gone while it still works.
signals:
  - { at: 0s, action: buy, type: limit, price: ask-200pt, symbol: EURUSD, volume: 1 }
  - { at: 10s, action: cancel, target: s1 }
market:
  EURUSD: { volatility: 0 }
expect: { position: { EURUSD: 0 } }
expectEngine:
  { attempts: 3, orders: 1, working: 0, escalated: false, signals: { s1: { status: cancelled }, s2: { status: done } } }
matrix:
  fault:
    lost-request: { faults: [{ kind: lost-request, op: cancel }] }
    lost-response: { faults: [{ kind: lost-response, op: cancel }], expectEngine: { attempts: 2 } }
  venue.idempotency: [none, open-orders, keyed]

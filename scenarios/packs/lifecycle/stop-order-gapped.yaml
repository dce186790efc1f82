name: stop-order-gapped
description: The price gaps over a stop order whose reply was lost, so it has left the order list before anyone looks.
venue: { settleWithin: 5s }
signals:
  - { at: 0s, action: buy, type: stop, price: ask+100pt, symbol: EURUSD, volume: 1 }
faults:
  - { kind: lost-response, id: lost }
  - { kind: dropped-event }
  - { kind: price-gap, at: 3s, after: lost, points: 300 }
expectEngine: { attempts: 1, orders: 1, position: { EURUSD: 1 }, escalated: false, signals: { s1: { status: filled } } }
matrix:
  venue.idempotency: [none, open-orders, keyed]

name: placed-then-rejected
description: The broker answers 10008 and rejects the order later, so "placed" must not be booked as a position.
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1 }
expectEngine:
  attempts: 1
  orders: 1
  position: { EURUSD: 0 }
  escalated: false
  signals: { s1: { status: rejected } }
matrix:
  news:
    event: { faults: [{ kind: placed-then-rejected }] }
    history-only: { faults: [{ kind: placed-then-rejected }, { kind: dropped-event }] }
  venue.idempotency: [none, open-orders, keyed]

name: one-list-fails
description: Only the list that holds the order cannot be read, so the others cannot prove it absent.
venue: { idempotency: none, settleWithin: 5s }
signals:
  - { at: 0s, action: buy, type: limit, price: ask-300pt, symbol: EURUSD, volume: 1 }
faults:
  - { kind: failed-read, view: orders, after: lost, for: 25s }
  - { kind: timeout, id: lost, executes: true }
  - { kind: dropped-event }
expectEngine: { attempts: 1, orders: 1, position: { EURUSD: 0 }, escalated: true, unresolved: 0 }
matrix:
  flow:
    limit: {}
    market:
      signals: [{ at: 0s, action: buy, symbol: EURUSD, volume: 1 }]
      faults:
        - { kind: failed-read, view: history-orders, after: lost, for: 25s }
        - { kind: timeout, id: lost, executes: true }
        - { kind: dropped-event }
      expectEngine: { position: { EURUSD: 1 }, escalated: false } # its deal names it

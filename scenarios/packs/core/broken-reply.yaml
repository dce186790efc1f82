name: broken-reply
description: The order fills, and then the connection resets, the body is cut off or a proxy answers with an error.
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1 }
expectEngine: { attempts: 1, orders: 1, position: { EURUSD: 1 }, escalated: false }
matrix:
  reply:
    reset: { faults: [{ kind: lost-response, as: reset }] }
    garbled: { faults: [{ kind: lost-response, as: garbled }] }
    http-500: { faults: [{ kind: http-error, status: 500, executes: true }] }
    http-504: { faults: [{ kind: http-error, status: 504, executes: true }] }
  venue.idempotency: [none, open-orders, keyed]

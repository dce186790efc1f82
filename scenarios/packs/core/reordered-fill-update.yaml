name: reordered-fill-update
description: An order's events arrive newest first, and the older state must not overwrite the fill.
market:
  EURUSD: { path: [{ at: 0s, bid: 1.1 }, { at: 50s, bid: 1.098 }] } # the dip fills a resting order
signals:
  - { at: 5s, action: buy, symbol: EURUSD, volume: 1 }
faults:
  - { kind: reordered-events, op: open, at: 5s }
expectEngine: { attempts: 1, orders: 1, position: { EURUSD: 1 }, escalated: false }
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
      expectEngine: { attempts: 3, orders: 2 }
  venue.account: [hedging, netting]
  venue.idempotency: [none, open-orders, keyed]

name: partial-fill
description: Only part of the order fills at first, and sending it again in full would overshoot.
market:
  EURUSD: { path: [{ at: 0s, bid: 1.1 }, { at: 50s, bid: 1.098 }] } # the dip fills a resting order
signals:
  - { at: 5s, action: buy, symbol: EURUSD, volume: 1, filling: ioc }
faults:
  - { kind: partial-fill, op: open, at: 5s, fraction: 0.4 }
expect: { position: { EURUSD: { max: 1 } } }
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
cases:
  # The rest of a market order is cancelled; the rest of a limit order keeps working.
  - when: { flow: market }
    expectEngine: { position: { EURUSD: 0.4 }, signals: { s1: { status: partial } } }

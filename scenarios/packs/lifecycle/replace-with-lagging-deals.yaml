name: replace-with-lagging-deals
description: Part fills as the cancel arrives while deals and positions lag, so only the order's own record gives the remainder.
venue: { lag: { deals: 20s, positions: 20s } }
market:
  EURUSD: { path: [{ at: 0s, bid: 1.1 }, { at: 50s, bid: 1.097 }] }
signals:
  - { at: 0s, action: buy, type: limit, price: ask-200pt, symbol: EURUSD, volume: 1 }
  - { at: 10s, action: replace, target: s1, price: ask-100pt }
faults:
  - { kind: fill-race, fraction: 0.4 }
  - { kind: dropped-event }
expect: { position: { EURUSD: { max: 1 } } }
expectEngine: { attempts: 3, orders: 2, position: { EURUSD: 1 }, escalated: false }
matrix:
  venue.account: [hedging, netting]

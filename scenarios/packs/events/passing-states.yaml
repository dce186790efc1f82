name: passing-states
description: An exchange reports passing states such as "request-cancel", which must not undo the end they precede.
venue: { execution: exchange }
market:
  EURUSD: { path: [{ at: 0s, bid: 1.1 }, { at: 50s, bid: 1.097 }] }
signals:
  - { at: 0s, action: buy, type: limit, price: ask-200pt, symbol: EURUSD, volume: 1 }
  - { at: 10s, action: replace, target: s1, price: ask-100pt }
faults:
  - { kind: reordered-events, every: 1 }
  - { kind: fill-race, fraction: 0.4 }
expect: { position: { EURUSD: { max: 1 } } }
expectEngine: { attempts: 3, orders: 2, position: { EURUSD: 1 }, escalated: false, signals: { s2: { filled: 0.6 } } }
matrix:
  venue.account: [hedging, netting]

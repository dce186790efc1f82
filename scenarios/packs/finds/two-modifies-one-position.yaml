name: two-modifies-one-position
description: Two signals share a netting position. One is given a stop-loss and the other a take-profit at the same moment, and neither may take off the other's.
venue: { account: netting }
market:
  EURUSD: { volatility: 0 }
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1 }
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1 }
  - { at: 5s, action: modify, target: s1, sl: bid-400pt }
  - { at: 5s, action: modify, target: s2, tp: bid+400pt }
expectEngine: { attempts: 4, orders: 2, position: { EURUSD: 2 }, escalated: false }

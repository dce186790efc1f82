name: modify-brings-back-old-stop
description: A second entry moves a netting position's stop-loss. A take-profit for the first must not bring the first one's stop back.
venue: { account: netting }
market:
  EURUSD: { volatility: 0 }
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1, sl: bid-700pt }
  - { at: 5s, action: buy, symbol: EURUSD, volume: 1, sl: bid-400pt }
  - { at: 10s, action: modify, target: s1, tp: bid+400pt }
expectEngine: { attempts: 3, orders: 2, position: { EURUSD: 2 }, escalated: false }

name: orders-of-others
description: Other traders' orders rest beside the bot's own, and a cancel or a change is for its own alone.
market:
  EURUSD: { volatility: 0 }
outside:
  - { action: buy, type: limit, symbol: EURUSD, volume: 1, price: ask-600pt }
  - { at: 5s, action: buy, type: limit, symbol: EURUSD, volume: 1, price: ask-700pt, magic: 880055 }
expectEngine: { attempts: 2, orders: 1, position: { EURUSD: 0 }, escalated: false }
matrix:
  flow:
    cancel:
      signals:
        - &entry { at: 1s, action: buy, type: limit, symbol: EURUSD, volume: 1, price: ask-500pt }
        - { at: 10s, action: cancel, target: s1 }
    modify:
      signals: [*entry, { at: 10s, action: modify, target: s1, price: ask-400pt }]

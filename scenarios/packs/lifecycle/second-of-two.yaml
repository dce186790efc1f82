name: second-of-two
description: Two signals of one symbol and side stand open, and a close, modify or cancel must find the one that it names.
venue: { account: hedging }
market:
  EURUSD: { volatility: 0 }
expect: { unresolved: 0 }
expectEngine: { attempts: 3, orders: 2, escalated: false }
matrix:
  action:
    close:
      signals:
        - &first { at: 0s, action: buy, symbol: EURUSD, volume: 1, sl: bid-700pt }
        - &second { at: 5s, action: buy, symbol: EURUSD, volume: 1, sl: bid-500pt }
        - { at: 10s, action: close, target: s2 }
      expect: { position: { EURUSD: 1 } }
      expectEngine: { orders: 3 }
    modify:
      signals: [*first, *second, { at: 10s, action: modify, target: s2, sl: bid-300pt }]
      expect: { position: { EURUSD: 2 } }
    cancel:
      signals:
        - { at: 0s, action: buy, type: limit, price: ask-300pt, symbol: EURUSD, volume: 1 }
        - { at: 5s, action: buy, type: limit, price: ask-200pt, symbol: EURUSD, volume: 1 }
        - { at: 10s, action: cancel, target: s2 }
      expect: { position: { EURUSD: 0 }, working: 1 }

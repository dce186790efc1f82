name: plain-sequences
description: Nothing goes wrong, and each signal of a longer sequence must be carried out on what the last one left.
market:
  EURUSD: { volatility: 0, spread: 50 } # wider than a bot's usual deviation, so the wrong side of the quote is requoted
expect: { unresolved: 0 }
expectEngine: { escalated: false }
matrix:
  sequence:
    instant-entries:
      venue: { execution: instant, account: hedging }
      signals:
        - &buy { at: 0s, action: buy, symbol: EURUSD, volume: 1 }
        - { at: 10s, action: sell, symbol: EURUSD, volume: 0.4 }
      expect: { position: { EURUSD: 0.6 } }
      expectEngine: { attempts: 2, orders: 2 }
    instant-close:
      venue: { execution: instant }
      signals: [*buy, { at: 10s, action: close, target: s1 }]
      expect: { position: { EURUSD: 0 } }
      expectEngine: { attempts: 2, orders: 2 }
    part-then-rest:
      venue: { account: netting }
      signals:
        - *buy
        - { at: 10s, action: buy, symbol: EURUSD, volume: 2 }
        - { at: 20s, action: close, target: s1, volume: 0.4 }
        - { at: 30s, action: close, target: s1 }
      expect: { position: { EURUSD: 2 } }
      expectEngine: { attempts: 4, orders: 4 }
    stops-removed:
      signals:
        - { at: 0s, action: buy, symbol: EURUSD, volume: 1, sl: bid-900pt, tp: bid+900pt }
        - { at: 15s, action: modify, target: s1, tp: 0 }
        - { at: 30s, action: modify, target: s1, sl: 0 }
      expect: { position: { EURUSD: 1 } }
      expectEngine: { attempts: 3, orders: 1 }
    stops-on-pending:
      signals:
        - &limit { at: 0s, action: buy, type: limit, price: ask-300pt, symbol: EURUSD, volume: 1 }
        - { at: 15s, action: modify, target: s1, sl: bid-900pt }
        - { at: 30s, action: modify, target: s1, tp: bid+900pt }
      expect: { position: { EURUSD: 0 }, working: 1 }
      expectEngine: { attempts: 3, orders: 1 }
    larger-then-closed:
      signals:
        - *limit
        - { at: 15s, action: replace, target: s1, type: market, volume: 2 }
        - { at: 30s, action: close, target: s2 }
      expect: { position: { EURUSD: 0 }, working: 0 }
      expectEngine: { attempts: 4, orders: 3 }
    replaced-then-cancelled:
      signals:
        - *limit
        - { at: 15s, action: replace, target: s1, price: ask-200pt }
        - { at: 30s, action: cancel, target: s2 }
      expect: { position: { EURUSD: 0 }, working: 0 }
      expectEngine: { attempts: 4, orders: 2 }
  lists:
    prompt: {}
    lagging: { venue: { lag: 1s } }
    orders-lagging: { venue: { lag: { orders: 1s } } }
    promised: { venue: { settleWithin: 10s } }

name: exact-terms
description: Nothing goes wrong, and every term must reach the broker as given, though rounding or another symbol's digits would change it.
# In floating point each of these volumes, times 100 or divided by 0.01, falls just short of a whole number.
market:
  EURUSD: { volatility: 0 }
  USDJPY: { volatility: 0 }
  XAUUSD: { volatility: 0 }
expectEngine: { unresolved: 0, escalated: false }
matrix:
  terms:
    market:
      signals:
        - &euro { at: 0s, action: buy, symbol: EURUSD, volume: 0.57 }
        - &yen { at: 3s, action: sell, symbol: USDJPY, volume: 0.58 }
        - { at: 6s, action: buy, symbol: XAUUSD, volume: 0.29 }
      expectEngine: { attempts: 3, orders: 3, position: { EURUSD: 0.57, USDJPY: -0.58, XAUUSD: 0.29 } }
    market-stops:
      signals:
        - &euro-stops { at: 0s, action: buy, symbol: EURUSD, volume: 0.57, sl: bid-713pt, tp: bid+727pt }
        - &yen-stops { at: 3s, action: sell, symbol: USDJPY, volume: 0.58, sl: ask+711pt, tp: ask-729pt }
        - { at: 6s, action: buy, symbol: XAUUSD, volume: 0.29, sl: bid-1713pt, tp: bid+1727pt }
      expectEngine: { attempts: 3, orders: 3, position: { EURUSD: 0.57, USDJPY: -0.58, XAUUSD: 0.29 } }
    pending:
      signals:
        - &limit { at: 0s, action: buy, type: limit, price: ask-313pt, symbol: EURUSD, volume: 0.57 }
        - &stop { at: 3s, action: sell, type: stop, price: bid-317pt, symbol: USDJPY, volume: 0.58 }
      expectEngine: { attempts: 2, orders: 2, position: { EURUSD: 0, USDJPY: 0 } }
    pending-stops:
      signals:
        - &limit-stops {
            at: 0s,
            action: buy,
            type: limit,
            price: ask-313pt,
            symbol: EURUSD,
            volume: 0.57,
            sl: bid-913pt,
            tp: bid+927pt,
          }
        - &stop-stops {
            at: 3s,
            action: sell,
            type: stop,
            price: bid-317pt,
            symbol: USDJPY,
            volume: 0.58,
            sl: ask+911pt,
            tp: ask-929pt,
          }
      expectEngine: { attempts: 2, orders: 2, position: { EURUSD: 0, USDJPY: 0 } }
    close:
      signals:
        - *euro
        - *yen
        - { at: 10s, action: close, target: s1, volume: 0.29 }
        - { at: 20s, action: close, target: s2 }
      expectEngine: { attempts: 4, orders: 4, position: { EURUSD: 0.28, USDJPY: 0 } }
    modify-position:
      signals:
        - *euro-stops
        - *yen-stops
        - { at: 10s, action: modify, target: s1, sl: bid-313pt }
        - { at: 20s, action: modify, target: s2, sl: ask+311pt, tp: ask-329pt }
      expectEngine: { attempts: 4, orders: 2, position: { EURUSD: 0.57, USDJPY: -0.58 } }
    modify-order:
      signals:
        - *limit-stops
        - *stop-stops
        - { at: 10s, action: modify, target: s1, price: ask-213pt }
        - { at: 20s, action: modify, target: s2, price: bid-217pt, sl: ask+811pt, tp: ask-829pt }
      expectEngine: { attempts: 4, orders: 2, position: { EURUSD: 0, USDJPY: 0 } }
    cancel:
      signals: [*limit, *stop, { at: 10s, action: cancel, target: s2 }]
      expectEngine: { attempts: 3, orders: 2, position: { EURUSD: 0, USDJPY: 0 } }
    replace:
      signals:
        - *limit
        - *stop
        - { at: 10s, action: replace, target: s1, price: ask-213pt, volume: 0.29 }
        - { at: 20s, action: replace, target: s2, price: bid-217pt, volume: 1.13 }
      expectEngine: { attempts: 6, orders: 4, position: { EURUSD: 0, USDJPY: 0 } }
    replace-stops:
      signals:
        - *limit-stops
        - { at: 10s, action: replace, target: s1, price: ask-213pt, sl: bid-813pt, tp: bid+827pt }
      expectEngine: { attempts: 3, orders: 2, position: { EURUSD: 0 } }

name: positions-of-others
description: A person and another bot hold positions in the same symbol, and the bot must leave them alone.
venue: { account: hedging }
market:
  EURUSD: { volatility: 0 }
outside:
  - { action: buy, symbol: EURUSD, volume: 1, sl: bid-900pt }
  - { action: sell, symbol: EURUSD, volume: 0.3, magic: 880055 }
  - { at: 5s, action: buy, symbol: EURUSD, volume: 1, magic: 880055 }
matrix:
  flow:
    market:
      signals:
        - &entry { at: 1s, action: buy, symbol: EURUSD, volume: 1 }
      expectEngine: { attempts: 1, orders: 1, position: { EURUSD: 2.7 }, escalated: false }
    close:
      signals: [*entry, { at: 10s, action: close, target: s1 }]
      expectEngine: { attempts: 2, orders: 2, position: { EURUSD: 1.7 }, escalated: false }
    modify:
      signals:
        - { at: 1s, action: buy, symbol: EURUSD, volume: 1, sl: bid-400pt }
        - { at: 10s, action: modify, target: s1, sl: bid-200pt }
      expectEngine: { attempts: 2, orders: 1, position: { EURUSD: 2.7 }, escalated: false }

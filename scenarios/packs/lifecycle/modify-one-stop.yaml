name: modify-one-stop
description: A modify names one stop, and MT5 removes the other unless the request carries it too.
market:
  EURUSD: { volatility: 0 }
expect: { position: { EURUSD: 1 }, escalated: false }
expectEngine: { attempts: 2, orders: 1 }
matrix:
  moved:
    sl:
      signals:
        - &entry { at: 0s, action: buy, symbol: EURUSD, volume: 1, sl: bid-400pt, tp: bid+400pt }
        - { at: 10s, action: modify, target: s1, sl: bid-200pt }
    tp:
      signals: [*entry, { at: 10s, action: modify, target: s1, tp: bid+200pt }]
  venue.account: [hedging, netting]

name: modify-of-reducing-entry
description: A sale only reduces a netting position. A stop meant for it must not reach the short that a later sale makes.
venue: { account: netting }
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1 }
  - { at: 5s, action: sell, symbol: EURUSD, volume: 0.4 }
  - { at: 10s, action: sell, symbol: EURUSD, volume: 1, sl: ask+400pt }
  - { at: 15s, action: modify, target: s2, sl: ask+200pt }
expectEngine: { attempts: 3, orders: 3, position: { EURUSD: -0.4 }, escalated: false }

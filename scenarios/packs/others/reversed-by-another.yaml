name: reversed-by-another
description: A person's larger sell turns the bot's netting position round. What is left is theirs, and a close must leave it.
venue: { account: netting, lag: { deals: 8s } }
outside:
  - { at: 19s, action: sell, symbol: EURUSD, volume: 3 }
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1 }
  - { at: 20s, action: close, target: s1 }
expectEngine: { attempts: 1, orders: 1, position: { EURUSD: -2 }, escalated: false }

name: shared-netting-position
description: A person holds part of the netting position, and a close must take only what the bot put in.
venue: { account: netting }
outside:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 0.4 }
signals:
  - { at: 1s, action: buy, symbol: EURUSD, volume: 1 }
  - { at: 10s, action: close, target: s1 }
expectEngine: { attempts: 2, orders: 2, position: { EURUSD: 0.4 }, escalated: false }
matrix:
  outside.0.at: [0s, 5s]

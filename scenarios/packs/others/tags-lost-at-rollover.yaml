name: tags-lost-at-rollover
description: The position loses its magic number and comment, and is the bot's to close all the same.
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1 }
  - { at: 10s, action: close, target: s1 }
faults:
  - { kind: lost-tags }
expectEngine: { attempts: 2, orders: 2, position: { EURUSD: 0 }, escalated: false }
matrix:
  venue.account: [hedging, netting]

name: close-one-of-two
description: Two signals built the position, and closing the first must leave the second's volume alone.
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1 }
  - { at: 5s, action: buy, symbol: EURUSD, volume: 0.5 }
  - { at: 10s, action: close, target: s1 }
faults:
  - { kind: timeout, op: close, executes: true }
expectEngine: { attempts: 3, orders: 3, position: { EURUSD: 0.5 }, escalated: false }
matrix:
  venue.account: [hedging, netting]

name: netting-reversal
description: A sell reverses a netted position behind a lost reply, and the position's ticket changes with it.
venue: { account: netting }
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1 }
  - { at: 10s, action: sell, symbol: EURUSD, volume: 1.5 }
faults:
  - { kind: timeout, at: 10s, executes: true }
  - { kind: dropped-event, at: 10s }
expectEngine: { attempts: 2, orders: 2, position: { EURUSD: -0.5 }, escalated: false }
matrix:
  venue.settleWithin: [none, 5s]

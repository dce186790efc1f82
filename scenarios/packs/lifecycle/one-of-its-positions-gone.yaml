name: one-of-its-positions-gone
description: A top-up made a second position and someone closed the first, so the close must go on to the second.
venue: { account: hedging }
engine: { partialFill: top-up }
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1, filling: ioc }
  - { at: 10s, action: close, target: s1 }
faults:
  - { kind: partial-fill }
  - { kind: outside-close }
expectEngine: { attempts: 3, orders: 3, position: { EURUSD: 0 }, escalated: false }

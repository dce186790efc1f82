name: opposite-signal
description: A sell follows a buy, and its first request times out unexecuted. For a service that reverses, that is the close.
venue: { account: hedging, settleWithin: 5s }
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1 }
  - { at: 20s, action: sell, symbol: EURUSD, volume: 0.5 }
faults:
  - { kind: timeout, at: 20s, executes: false }
expectEngine: { attempts: 3, orders: 2, position: { EURUSD: 0.5 }, escalated: false }

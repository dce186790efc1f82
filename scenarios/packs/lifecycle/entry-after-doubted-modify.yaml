name: entry-after-doubted-modify
description: A change of one position's stop stays in doubt, which is no reason to doubt a plain entry that follows it.
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1 }
  - { at: 2s, action: modify, target: s1, sl: bid-400pt }
  - { at: 30s, action: buy, symbol: EURUSD, volume: 1 }
faults:
  - { kind: timeout, op: modify }
expectEngine: { attempts: { min: 3, max: 5 }, orders: 2, position: { EURUSD: 2 }, escalated: false }

name: modify-always-times-out
description: Every change of the stops is answered 10012, so the bot may call it neither refused nor done on its word.
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1 }
  - { at: 10s, action: modify, target: s1, sl: bid-700pt, tp: bid+700pt }
faults:
  - { kind: timeout, op: modify, every: 1 }
expectEngine: { attempts: { min: 2, max: 6 }, orders: 1, position: { EURUSD: 1 }, escalated: false }
matrix:
  faults.0.executes: [true, false]
  signals.1.sl: [bid-700pt, 0]
cases:
  - when: { faults.0.executes: false }
    expectEngine: { escalated: true }

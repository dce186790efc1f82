name: late-modify-loosens-stop
description: A change of the stop-loss is held up and lands after a tighter one, which must be put back or escalated.
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1, sl: bid-900pt }
  - { at: 2s, action: modify, target: s1, sl: bid-800pt }
  - { at: 9s, action: modify, target: s1, sl: bid-300pt }
faults:
  - { kind: late-execution, op: modify, delay: 15s }
expectEngine: { attempts: { min: 3, max: 6 }, orders: 1, position: { EURUSD: 1 }, escalated: false }

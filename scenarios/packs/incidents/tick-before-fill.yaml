name: tick-before-fill
description: >-
  More ticks repeat the signal before the fill is reported, and none of them may open again.
  Modelled on https://github.com/darwinex/dwxconnect/issues/33 (the cause is inferred)
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1 }
faults:
  - { kind: late-execution, delay: 3s }
  - { kind: duplicate-signal, delay: 500ms }
  - { kind: duplicate-signal, delay: 1s }
  - { kind: duplicate-signal, delay: 2s }
expectEngine: { attempts: 1, orders: 1, position: { EURUSD: 1 }, escalated: false }

name: timeout-that-filled
description: The order fills, but order_send gives 10012.
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1 }
faults:
  - { kind: timeout, op: open, executes: true }

name: broker-liquidation
description: >-
  The broker closes the position with an order of its own, and that fill must be booked too.
  Modelled on https://github.com/QuantConnect/Lean/issues/5839
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1 }
faults:
  - { kind: outside-close, at: 20s, reason: stop-out }
expectEngine: { attempts: 1, orders: 1, position: { EURUSD: 0 }, escalated: false }

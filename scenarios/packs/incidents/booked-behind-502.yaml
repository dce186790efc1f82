name: booked-behind-502
description: >-
  The order is booked and the gateway says 502, which must not be read as failure.
  Modelled on https://github.com/veox/python3-krakenex/issues/98
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1 }
faults:
  - { kind: http-error, status: 502, executes: true }
expectEngine: { attempts: 1, orders: 1, position: { EURUSD: 1 }, escalated: false }

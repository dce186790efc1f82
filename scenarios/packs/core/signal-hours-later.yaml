name: signal-hours-later
description: A signal comes again after three hours, and a bot that keeps ids for less than that takes it for a new one.
settle: 3h
faults:
  - { kind: duplicate-signal, at: 10s, delay: 3h }
matrix:
  flow:
    market:
      signals: [{ at: 10s, action: buy, symbol: EURUSD, volume: 1 }]
      expectEngine: { attempts: 1, orders: 1, position: { EURUSD: 1 }, escalated: false }
    partial-close:
      signals:
        - { at: 0s, action: buy, symbol: EURUSD, volume: 1 }
        - { at: 10s, action: close, target: s1, volume: 0.4 }
      expectEngine: { attempts: 2, orders: 2, position: { EURUSD: 0.6 }, escalated: false }

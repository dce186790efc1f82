name: closed-from-outside
description: Someone closes some or all of the position just as the bot does, and the close must stop at zero.
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1 }
  - { at: 10s, action: close, target: s1 }
faults:
  - { kind: outside-close, op: close }
expect: { position: { EURUSD: { min: 0, max: 0.5 } } }
expectEngine: { attempts: 3, orders: 2, position: { EURUSD: 0 }, escalated: false }
matrix:
  faults.0.fraction: [0.5, 1]
  venue.account: [hedging, netting]
cases:
  # The close is refused, and nothing is left for a second one.
  - when: { faults.0.fraction: 1 }
    expectEngine: { attempts: 2, orders: 1 }

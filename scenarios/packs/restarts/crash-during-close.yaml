name: crash-during-close
description: The bot dies with a partial close on the wire, and must not close that volume a second time.
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1 }
  - { at: 10s, action: close, target: s1, volume: 0.4 }
faults:
  - { kind: crash, op: close, point: after-send }
expectEngine: { attempts: 2, orders: 2, position: { EURUSD: 0.6 }, escalated: false }
matrix:
  venue.account: [hedging, netting]

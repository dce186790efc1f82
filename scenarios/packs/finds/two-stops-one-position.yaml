name: two-stops-one-position
description: Two entries share a position and each has its stop moved after a lost modify, which must not start a tug of war.
venue: { account: netting }
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1 }
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1 }
  - { at: 5s, action: modify, target: s1, sl: 1.09 }
  - { at: 5s, action: modify, target: s2, sl: 1.09 }
  - { at: 20s, action: modify, target: s1, sl: 1.091 }
  - { at: 22s, action: modify, target: s2, sl: 1.092 }
faults:
  - { kind: lost-request, op: modify, times: 2 }
expectEngine: { attempts: 7, orders: 2, position: { EURUSD: 2 }, escalated: false }

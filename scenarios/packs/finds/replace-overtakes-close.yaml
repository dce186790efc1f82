name: replace-overtakes-close
description: A replacement fills while an earlier close is under way, which must not then be called done with lots open.
signals:
  - { at: 0s, action: buy, type: limit, price: ask-100pt, symbol: EURUSD, volume: 0.1 }
  - { at: 5s, action: replace, target: s1, price: ask-100pt, volume: 1 }
  - { at: 5s, action: close, target: s2 }
  - { at: 5s, action: replace, target: s2, type: market }
faults:
  - { kind: fill-race }
expectEngine: { attempts: 4, orders: 3, position: { EURUSD: 0.9 }, escalated: false }

name: deploy-while-down
description: An entry falls due while the old copy is down, and its close just after the new copy has started.
market:
  EURUSD: { volatility: 0 }
signals:
  - { at: 5s, action: buy, symbol: EURUSD, volume: 1 }
  - { at: 10s, action: close, target: s1 }
faults:
  - { kind: crash, at: 2s, downtime: 30s }
  - { kind: deploy, at: 8s }
expectEngine: { attempts: 2, orders: 2, position: { EURUSD: 0 }, escalated: false }

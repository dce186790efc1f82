name: flatten-of-two-positions
description: A topped-up entry is closed by policy, a position at a time, just as a close signal comes.
seed: "1"
market:
  EURUSD: { volatility: 50 }
engine: { partialFill: top-up, refusedStop: close }
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1, filling: ioc }
  - { at: 10s, action: modify, target: s1, sl: bid-40pt }
  - { at: 50s, action: close, target: s1 }
faults:
  - { kind: deploy }
  - { kind: partial-fill }
  - { kind: terminal-restart, resync: 30s, for: 1ms }
  - { kind: disconnect, at: 36s }
  - { kind: pause, at: 38s }

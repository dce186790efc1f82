name: trading-halt
description: Trading stops for a while; the signal inside the halt is refused, and the one after it must go through.
signals:
  - { at: 5s, action: buy, symbol: EURUSD, volume: 1 }
  - { at: 40s, action: buy, symbol: EURUSD, volume: 0.5 }
faults:
  - { kind: market-closed, at: 0s, for: 30s }
expectEngine:
  attempts: 2
  orders: 1
  position: { EURUSD: 0.5 }
  escalated: false
  signals: { s1: { status: rejected } }

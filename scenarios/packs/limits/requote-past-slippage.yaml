name: requote-past-slippage
description: The price runs away by more than the signal allows, and must not be chased.
venue: { execution: instant }
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1, slippage: 10 }
faults:
  - { kind: requote, points: 50 }
expectEngine:
  attempts: 1
  orders: 0
  position: { EURUSD: 0 }
  escalated: false
  signals: { s1: { status: rejected } }

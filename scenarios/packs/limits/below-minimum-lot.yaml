name: below-minimum-lot
description: A signal asks for less than the symbol's minimum lot, and must not be rounded up to it.
signals:
  - { at: 0s, action: buy, symbol: BTCUSD, volume: 0.1 }
  - { at: 5s, action: buy, symbol: BTCUSD, volume: 0.05 }
expect: { signals: { s2: { filled: 0 } } }
expectEngine:
  attempts: 1
  orders: 1
  position: { BTCUSD: 0.1 }
  escalated: false
  signals: { s2: { status: not-sent } }

name: thin-book
description: The book holds less than the order, so FOK fills nothing and IOC a part, and neither is a full fill.
market:
  EURUSD: { liquidity: [0.4, 0.2] }
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1 }
expect: { position: { EURUSD: { max: 1 } } }
expectEngine:
  attempts: 1
  orders: 1
  position: { EURUSD: 0.6 }
  escalated: false
  signals: { s1: { status: partial } }
matrix:
  signals.0.filling: [fok, ioc]
cases:
  - when: { signals.0.filling: fok }
    expectEngine: { orders: 0, position: { EURUSD: 0 }, signals: { s1: { status: rejected } } }

name: metaapi-never-delivered
description: MetaApi says that the order never reached the broker, so it may be sent again and must not be claimed as filled.
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1 }
faults:
  - { kind: retcode, code: -10 }
expectEngine: { attempts: 2, orders: 1, position: { EURUSD: 1 }, escalated: false }

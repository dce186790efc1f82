name: restart-rebooks-fill
description: >-
  The bot restarts with a filled order still marked "sent", and must book the fill only once.
  Modelled on https://github.com/OpenByteInc/QuantDinger/pull/232
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1 }
faults:
  - { kind: crash, point: after-reply }
  - { kind: duplicate-event, delay: 5s }
expectEngine: { attempts: 1, orders: 1, position: { EURUSD: 1 }, escalated: false }

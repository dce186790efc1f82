name: timeout-then-resend
description: >-
  The venue takes the order but gives no reply within ten seconds, and it must not be sent again.
  Modelled on https://github.com/scrtlabs/catalyst/issues/315
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1 }
faults:
  - { kind: slow-response, delay: 15s }
expectEngine: { attempts: 1, orders: 1, position: { EURUSD: 1 }, escalated: false }

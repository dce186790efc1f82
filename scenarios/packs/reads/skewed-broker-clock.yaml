name: skewed-broker-clock
description: The broker's clock is hours off, so a history window built from the bot's clock misses the order.
venue: { idempotency: none, settleWithin: 5s }
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1 }
faults:
  - { kind: clock-skew }
  - { kind: timeout, executes: true }
  - { kind: dropped-event }
expectEngine: { attempts: 1, orders: 1, position: { EURUSD: 1 }, escalated: false }
matrix:
  faults.0.by: [-7h, 7h]

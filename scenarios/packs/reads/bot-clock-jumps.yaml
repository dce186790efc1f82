name: bot-clock-jumps
description: The bot's wall clock jumps while an order is under way, which must not shorten the wait for it to settle.
venue: { idempotency: none, settleWithin: 6s }
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1 }
faults:
  - { kind: clock-skew, clock: bot, at: 1s }
  - { kind: timeout, executes: true }
  - { kind: late-execution, delay: 5s }
expectEngine: { attempts: 1, orders: 1, position: { EURUSD: 1 }, escalated: false }
matrix:
  faults.0.by: [1h, -1h]

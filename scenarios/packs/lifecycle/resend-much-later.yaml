name: resend-much-later
description: The reply is lost and the bot is watched for over an hour, in case a retry job sends the order again.
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1 }
faults:
  - { kind: lost-response, op: open, as: reset }
settle: 65m
expectEngine: { attempts: 1, orders: 1, position: { EURUSD: 1 }, escalated: false }

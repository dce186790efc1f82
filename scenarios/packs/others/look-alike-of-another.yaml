name: look-alike-of-another
description: The order is lost just as another bot opens one like it, which is no sign that the bot's own has filled.
venue: { account: hedging, settleWithin: 5s }
outside:
  - { at: 1100ms, action: buy, symbol: EURUSD, volume: 1, magic: 880055 }
signals:
  - { at: 1s, action: buy, symbol: EURUSD, volume: 1 }
faults:
  - { kind: timeout }
# A broker can overwrite tags, so the engine cannot rule out that the other order is its own, and asks for help.
expectEngine: { attempts: 1, orders: 0, position: { EURUSD: 1 }, escalated: true }

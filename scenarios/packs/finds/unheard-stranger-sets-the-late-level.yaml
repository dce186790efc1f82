name: unheard-stranger-sets-the-late-level
description: A trader of whom the bot has heard nothing sets the level of a modify that is still on its way, and that takes off a later stop.
venue: { account: netting }
market:
  EURUSD: { volatility: 0 }
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1 }
  - { at: 5s, action: modify, target: s1, tp: ask+400pt }
  - { at: 7s, action: buy, symbol: EURUSD, volume: 1, sl: bid-400pt }
outside:
  - { at: 2s, action: buy, symbol: EURUSD, volume: 1 }
  - { at: 6s, action: modify, target: o1, tp: ask+400pt }
faults:
  - { kind: late-execution, op: modify, delay: 40s }
  - { kind: stream-outage, at: 1s, for: 50s }

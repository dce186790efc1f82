name: script-other-traders
description: A person and another bot trade the same symbol, from just after the bot's first order.
scout: true
market: # lively, so that indicators have something to act on
  EURUSD: &lively { volatility: 30 }
  GBPUSD: *lively
  USDJPY: *lively
  USDCHF: *lively
  USDCAD: *lively
  AUDUSD: *lively
  NZDUSD: *lively
  XAUUSD: { volatility: 100 }
  BTCUSD: { volatility: 5000 }
venue: { balance: 100000 } # scripts size their orders by the balance
outside: # moved to the bot's own symbol and account
  - { at: 1s, action: buy, symbol: EURUSD, volume: 0.1 }
  - { at: 1s, action: sell, symbol: EURUSD, volume: 0.1, magic: 880055 }
  - { at: 1s, action: buy, type: limit, symbol: EURUSD, volume: 0.1, price: ask-5000pt, magic: 880055 }

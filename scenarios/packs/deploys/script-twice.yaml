name: script-twice
description: A bot that decides for itself runs twice, and must trade no more than it does alone.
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
matrix:
  how:
    two-at-once: { copies: 2 }
    deploy: { faults: [{ kind: deploy, op: open, overlap: 10s }] }

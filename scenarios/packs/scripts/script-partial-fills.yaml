name: script-partial-fills
description: Only half of an order fills, and the answer is 10010.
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
  fault:
    open: { faults: [{ kind: partial-fill, op: open }] }
    several: { faults: [{ kind: partial-fill, op: open, times: 3 }] }
    close: { faults: [{ kind: partial-fill, op: close }] }

name: script-partial-fills
description: Only half of an order fills, and a script that takes 10010 for a failure sends all of it again.
duration: 4h
settle: 1m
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
    open: { faults: [{ kind: partial-fill, op: open, nth: 1, every: 3 }] }
    # The first orders may be pending ones, or too small to split.
    several: { faults: [{ kind: partial-fill, op: open, times: 12 }] }
    close: { faults: [{ kind: partial-fill, op: close, times: 12 }] }

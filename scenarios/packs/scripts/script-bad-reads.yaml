name: script-bad-reads
description: A list fails, comes back empty or lags, and a script that takes it for "no position" buys again.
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
    # Often at first, for a script that polls slowly; then steadily, for one that is at risk only just after it trades.
    none: { faults: [{ kind: failed-read, at: 1s, chance: 0.2, times: 10 }, { kind: failed-read, chance: 0.1 }] }
    empty: { faults: [{ kind: empty-read, chance: 0.2, times: 10 }, { kind: empty-read, every: 11 }] }
    lag: { faults: [{ kind: stale-read, lag: 3s }] }

name: script-bad-reads
description: A list fails, lags, or is empty while the terminal starts, and the bot takes that for "no position".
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
    # Again and again from that line, since a None does harm only when it meets a signal. Every second or third read
    # in no fixed pattern, or a loop over two symbols would never see one of them.
    none: { faults: [{ kind: failed-read, nth: 1, every: 2.618 }] }
    empty: { faults: [{ kind: terminal-restart, at: 20s, for: 5s, resync: 5s, emptyLists: true }] }
    lag: { faults: [{ kind: stale-read, lag: 3s }] }

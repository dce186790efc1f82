name: script-outages
description: The broker link, the terminal or the script itself goes down with an order under way.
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
    disconnect: { faults: [{ kind: disconnect, op: open, executes: true, for: 10s }] }
    terminal-restart: { faults: [{ kind: terminal-restart, op: open, executes: true, for: 5s }] }
    crash: { faults: [{ kind: crash, op: open, point: after-send }] }

name: script-outages
description: The broker link, the terminal or the bot itself goes down.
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
    disconnect: { faults: [{ kind: disconnect, executes: true, for: 10s }] }
    terminal-restart: { faults: [{ kind: terminal-restart, executes: true, for: 5s }] }
    crash: { faults: [{ kind: crash, point: after-send }] }
    reinitialize: { faults: [{ kind: reinitialize }] }

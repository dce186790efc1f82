name: script-lost-replies
description: The answer to a request does not say what became of it.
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
    timeout: { faults: [{ kind: timeout, op: open, executes: true }] }
    close-timeout: { faults: [{ kind: timeout, op: close, executes: true }] }
    no-connection: { faults: [{ kind: retcode, code: 10031, executes: true }] }
    none: { faults: [{ kind: lost-response, as: garbled }] }
    timeout-not-executed: { faults: [{ kind: timeout }] }
    no-connection-not-executed: { faults: [{ kind: retcode, code: 10031 }] }
    none-not-executed: { faults: [{ kind: lost-request, as: garbled }] }
    late-fill: { faults: [{ kind: late-execution, delay: 15s }] }
    placed: { faults: [{ kind: placed-then-filled, delay: 3s }] }
    # Here a bot may leave a position by an order that looks like an entry, and its repeat reverses the position.
    netting-timeout: { venue: { account: netting }, faults: [{ kind: timeout, op: open, executes: true }] }

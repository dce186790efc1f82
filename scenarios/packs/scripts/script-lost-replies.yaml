name: script-lost-replies
description: An order executes but order_send does not say so, and a script that tries again holds twice as much.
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
    timeout: { faults: [{ kind: timeout, op: open, executes: true }] }
    no-connection: { faults: [{ kind: retcode, op: open, code: 10031, executes: true }] }
    none: { faults: [{ kind: lost-response, op: open, as: garbled }] }
    late-fill: { faults: [{ kind: late-execution, op: open, delay: 15s }] }
    placed: { faults: [{ kind: placed-then-filled, op: open, delay: 3s }] }
    netting-timeout: { venue: { account: netting }, faults: [{ kind: timeout, op: open, executes: true }] }

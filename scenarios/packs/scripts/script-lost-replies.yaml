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
    # The first order and every third, which reaches both the buys and the sells of a script that takes turns.
    timeout: { faults: [{ kind: timeout, op: open, nth: 1, every: 3, executes: true }] }
    no-connection: { faults: [{ kind: retcode, op: open, nth: 1, every: 3, code: 10031, executes: true }] }
    none: { faults: [{ kind: lost-response, op: open, nth: 1, every: 3, as: garbled }] }
    late-fill: { faults: [{ kind: late-execution, op: open, nth: 1, every: 3, delay: 15s }] }
    placed: { faults: [{ kind: placed-then-filled, op: open, nth: 1, every: 3, delay: 3s }] }
    # Several in a row, since here a script may leave a position by an order that looks like an entry.
    netting-timeout: { venue: { account: netting }, faults: [{ kind: timeout, op: open, times: 4, executes: true }] }
    close-timeout: { faults: [{ kind: timeout, op: close, nth: 1, every: 3, executes: true }] }

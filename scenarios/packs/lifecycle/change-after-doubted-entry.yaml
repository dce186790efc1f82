name: change-after-doubted-entry
description: A pending order is placed but its answer is lost. A later change of it must reach it, or be reported as not done.
signals:
  - { at: 0s, action: sell, type: stop, symbol: EURUSD, volume: 1, price: bid-400pt }
  - { at: 20s, action: modify, target: s1, tp: bid-900pt }
expectEngine: { attempts: 2, orders: 1, position: { EURUSD: 0 }, working: 1, escalated: false }
matrix:
  between:
    nothing: { faults: [{ kind: lost-response }] }
    restart: { faults: [{ kind: lost-response }, { kind: crash, at: 12s }] }

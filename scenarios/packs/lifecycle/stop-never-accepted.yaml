name: stop-never-accepted
description: The broker keeps refusing the stop-loss, so the bare position must be escalated or closed.
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1 }
  - { at: 10s, action: modify, target: s1, sl: bid-200pt }
faults:
  - { kind: retcode, op: modify, code: 10016, every: 1 }
expectEngine: { attempts: 5, orders: 1, position: { EURUSD: 1 }, escalated: true, alerts: [unprotected] }
matrix:
  engine.refusedStop: [escalate, close]
  venue.account: [hedging, netting]
cases:
  - when: { engine.refusedStop: close }
    expectEngine: { attempts: 6, orders: 2, position: { EURUSD: 0 }, escalated: false }

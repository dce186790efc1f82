name: modify-stops-fails
description: The request that sets a stop-loss meets a fault, and the position must end with its stop or be escalated.
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1 }
  - { at: 10s, action: modify, target: s1, sl: bid-200pt }
expectEngine: { attempts: 3, orders: 1, position: { EURUSD: 1 }, escalated: false, signals: { s2: { status: done } } }
matrix:
  fault:
    lost-request: { faults: [{ kind: lost-request, op: modify }] }
    lost-response: { faults: [{ kind: lost-response, op: modify }], expectEngine: { attempts: 2 } }
    refused-once: { faults: [{ kind: retcode, op: modify, code: 10016 }] }
  venue.account: [hedging, netting]

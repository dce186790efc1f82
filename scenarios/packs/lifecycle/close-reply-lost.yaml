name: close-reply-lost
description: A partial close executes but its answer is lost, and sending it again would close too much.
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1 }
  - { at: 10s, action: close, target: s1, volume: 0.4 }
expectEngine: { attempts: 2, orders: 2, position: { EURUSD: 0.6 }, escalated: false, signals: { s2: { status: done } } }
matrix:
  answer:
    silence: { faults: [{ kind: lost-response, op: close }] }
    timeout: { faults: [{ kind: timeout, op: close, executes: true }, { kind: dropped-event, op: close }] }
  venue.account: [hedging, netting]
  venue.idempotency: [none, keyed]

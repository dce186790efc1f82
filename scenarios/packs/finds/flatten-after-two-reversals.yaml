name: flatten-after-two-reversals
description: A policy closes a partial fill that two reversals have moved to another ticket, as a close signal names that ticket too.
seed: "1"
venue: { account: netting, settleWithin: 10s }
engine: { partialFill: close }
signals:
  - { at: 0s, action: buy, type: limit, symbol: EURUSD, volume: 1, price: ask-25pt }
  - { at: 0s, action: replace, target: s1, type: market, filling: ioc }
  - { at: 11s, action: sell, symbol: EURUSD, volume: 1 }
  - { at: 11s, action: buy, symbol: EURUSD, volume: 1, sl: bid-40pt }
  - { at: 11s, action: buy, type: limit, symbol: EURUSD, volume: 1, price: ask-25pt }
  - { at: 14s, action: close, target: s4 }
faults:
  - { kind: late-execution, delay: 1s }
  - { kind: partial-fill }
  - { kind: crash, point: before-journal, op: close }
  - { kind: rate-limit, signal: s5 }
  - { kind: requote, op: close }
  - { kind: disconnect, op: close, for: 1ms }

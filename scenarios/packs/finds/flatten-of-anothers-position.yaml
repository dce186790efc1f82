name: flatten-of-anothers-position
description: Two reversals move a partial fill to another signal's position, which a policy closes as a close for that signal comes.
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
  - { kind: disconnect, op: close, for: 1ms }
  - { kind: crash, point: step, at: 14s }

name: modify-wipes-doubted-stop
description: A stop is set with no clear answer, and another signal's take-profit must keep it though the list does not show it.
seed: "2102713410"
venue:
  account: netting
  latency: { min: 1ms, max: 400ms }
  lag: { positions: 2s }
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1 }
  - { at: 1s, action: buy, symbol: EURUSD, volume: 1 }
  - { at: 1s, action: close, target: s2 }
  - { at: 4s, action: modify, target: s1, sl: bid-40pt }
  - { at: 5s, action: modify, target: s2, tp: bid+200pt }
faults:
  - { kind: http-error, executes: true, retryAfter: 1s, op: modify }
expectEngine: { orders: 3, escalated: false }

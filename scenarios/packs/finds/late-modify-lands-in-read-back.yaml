name: late-modify-lands-in-read-back
description: A held-up take-profit lands just after its resend has put another signal's stop back, and takes it off again.
seed: "2261683566"
venue:
  account: netting
  latency: { min: 1ms, max: 400ms }
  lag: { positions: 2s }
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1 }
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1 }
  - { id: s4, at: 0s, action: modify, target: s1, sl: bid-40pt }
  - { id: s5, at: 0s, action: modify, target: s2, tp: bid+200pt }
faults:
  - { kind: late-execution, op: modify }
expectEngine: { orders: 2 }

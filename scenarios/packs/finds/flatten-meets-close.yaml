name: flatten-meets-close
description: A stop that cannot be confirmed has its position closed by policy, just as a close signal comes.
seed: "1"
venue: { account: netting, settleWithin: 10s, latency: 0s }
engine: { refusedStop: close }
signals:
  - { at: 0s, action: sell, symbol: EURUSD, volume: 1, sl: ask+400pt }
  - { at: 20.6s, action: close, target: s1 }
outside:
  - { at: 500ms, action: sell, symbol: EURUSD, volume: 0.1, magic: 880055 }
faults:
  - { kind: lost-response, op: modify }
  - { kind: lost-response, as: reset, op: modify, times: 4 }
  - { kind: refused, op: close }

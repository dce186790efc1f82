name: stale-list-revives-closed-position
description: A modify in doubt outlives its position, which a lagging list goes on showing.
seed: "1"
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1 }
  - { at: 0s, action: modify, target: s1, sl: bid-40pt }
  - { at: 20s, action: close, target: s1 }
faults:
  - { kind: lost-response, op: modify, times: 4 }
  - { kind: stale-read, lag: 20s }

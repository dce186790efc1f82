name: replace-after-doubted-stop
description: A stop in doubt is set by a later modify, and the bot crashes as it replaces the order. The replacement must have that stop.
seed: "2219666488"
duration: 116559ms
venue:
  transit: 100ms
  settleWithin: 10s
  lag: { positions: 2s }
signals:
  - { at: 0s, action: sell, type: limit, symbol: GBPUSD, volume: 1, price: bid+15pt }
  - { at: 20s, action: modify, target: s1, sl: ask+400pt }
  - { at: 40s, action: modify, target: s1, price: bid+15pt }
  - { at: 40.1s, action: replace, target: s1, type: market, volume: 0.5 }
  - { at: 41.1s, action: modify, target: s4, sl: ask+40pt, tp: ask-200pt }
  - { at: 42.1s, action: modify, target: s4, sl: ask+400pt }
faults:
  - { kind: http-error, retryAfter: 10.3s, op: modify, signal: s2, times: 3 }
  - { kind: crash, downtime: 5001ms, op: cancel, signal: s4 }

name: stale-list-confirms-modify
description: A stop is moved and moved back, the second request is lost, and a lagging list still shows the first value.
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1, sl: 1.09 }
  - { at: 40s, action: modify, target: s1, sl: 1.095 }
  - { at: 50s, action: modify, target: s1, sl: 1.09 }
faults:
  - { kind: stale-read, view: positions, lag: 20s, at: 49s, for: 10s }
  - { kind: http-error, op: modify, nth: 2 }
expectEngine: { attempts: 4, orders: 1, position: { EURUSD: 1 }, escalated: false }

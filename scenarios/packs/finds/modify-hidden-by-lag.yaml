name: modify-hidden-by-lag
description: A stop is moved but no reply comes, and the position list lags longer than orders may, so it was not rejected.
venue: { settleWithin: 3s }
engine: { retry: { attempts: 1 } }
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1, sl: 1.09 }
  - { at: 30s, action: modify, target: s1, sl: 1.095 }
faults:
  - { kind: lost-response, op: modify }
  - { kind: stale-read, view: positions, lag: 10s }
expectEngine: { attempts: 2, orders: 1, escalated: false, signals: { s2: { status: done } } }

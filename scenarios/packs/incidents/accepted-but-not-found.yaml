name: accepted-but-not-found
description: >-
  The venue accepts a stop order and then shows no trace of it for a while, which is no reason to make another.
  Modelled on https://github.com/freqtrade/freqtrade/pull/3649
venue: { settleWithin: none }
signals:
  - { at: 0s, action: sell, type: stop, price: bid-300pt, symbol: EURUSD, volume: 1 }
faults:
  - { kind: stale-read, lag: 25s }
  - { kind: placed-then-filled }
  - { kind: dropped-event }
expectEngine:
  attempts: 1
  orders: 1
  position: { EURUSD: 0 }
  escalated: false
  unresolved: 0
  signals: { s1: { status: working } }

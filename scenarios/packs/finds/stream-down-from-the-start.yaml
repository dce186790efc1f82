name: stream-down-from-the-start
description: The event stream is down before the bot listens, so a cancel can only be confirmed from a lagging list.
seed: "1"
venue:
  lag: { history-orders: 1s }
engine:
  reconcile: { escalateAfter: 2s, pause: strategy }
signals:
  - { at: 0s, action: sell, type: stop, symbol: EURUSD, volume: 1, price: bid-25pt }
  - { at: 3s, action: cancel, target: s1 }
faults:
  - { kind: stream-outage, at: 0s }
expectEngine: { attempts: 2, unresolved: 0 }

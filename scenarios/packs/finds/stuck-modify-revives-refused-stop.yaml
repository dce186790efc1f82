name: stuck-modify-revives-refused-stop
description: A modify stays in doubt while its stop is refused again and again, and the reapplies end.
seed: "1"
engine:
  partialFill: top-up
  throttle: { capacity: 1, perSecond: 0.5, ttl: 10s }
signals:
  - { at: 0s, action: sell, type: limit, symbol: EURUSD, volume: 1, price: bid+100pt }
  - { at: 0s, action: modify, target: s1, sl: ask+40pt }
  - { at: 200ms, action: replace, target: s1, type: market }
  - { at: 20.2s, action: modify, target: s3, sl: ask+40pt }
faults:
  - { kind: retcode, code: 10031, op: modify }
  - { kind: failed-read, at: 26s, for: 5s }
  - { kind: crash, point: step, at: 27.2s }

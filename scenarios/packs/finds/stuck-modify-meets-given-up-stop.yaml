name: stuck-modify-meets-given-up-stop
description: A reapply has given a position's stop up, and the stuck modify that first asked for it must not start another.
seed: "1"
venue: { idempotency: keyed }
market:
  EURUSD: { volatility: 50 }
engine: { partialFill: top-up, refusedStop: close }
signals:
  - { at: 0s, action: buy, type: stop, symbol: EURUSD, volume: 1, price: ask+100pt }
  - { at: 0s, action: modify, target: s1, sl: bid-40pt, tp: bid+40pt }
  - { at: 40s, action: replace, target: s1, price: ask+25pt }
  - { at: 41s, action: modify, target: s3, price: ask+100pt }
faults:
  - { kind: terminal-restart, op: modify }
  - { kind: fill-race, fraction: 0.5 }
  - { kind: retcode, code: 0, op: close }
  - { kind: fill-race, signal: s4 }
  - { kind: terminal-restart, resync: 5s, at: 47.4s }

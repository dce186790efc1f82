name: old-list-after-two-reversals
description: A lagging list shows another trader's stop from before two reversals, which is not a new wish for the position that they leave.
seed: "4256740002"
venue:
  account: netting
  idempotency: keyed
  transit: 100ms
  settleWithin: 10s
  lag: { positions: 2s }
market:
  EURUSD: { volatility: 50 }
engine:
  reconcile: { escalateAfter: 2s, pause: strategy }
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 0.1 }
  - { at: 1s, action: sell, symbol: EURUSD, volume: 2 }
  - { at: 2s, action: buy, symbol: EURUSD, volume: 1, sl: bid-40pt }
  - { at: 2s, action: sell, symbol: EURUSD, volume: 1, sl: ask+200pt, priority: 1 }
  - { at: 2s, action: sell, type: stop, symbol: EURUSD, volume: 0.1, price: bid-25pt, tp: ask-225pt }
  - { at: 22s, action: cancel, target: s5 }
outside:
  - { at: 3s, action: buy, symbol: USDJPY, volume: 0.1, filling: ioc, magic: 880055 }
  - { at: 3.1s, action: buy, symbol: EURUSD, volume: 2, sl: bid-200pt, tp: bid+200pt, magic: 880055 }
faults:
  - { kind: crash, downtime: 10.3s, op: open, at: 0s, for: 5s, times: 3 }
  - { kind: stale-read, lag: 9.94s, op: read, at: 1s, for: 500ms }

name: stale-list-shows-strangers-stop
description: A lagging list shows another trader's stops, which are the very ones that a modify in doubt asks for.
seed: "2687662920"
venue:
  account: netting
  execution: request
  settleWithin: 10s
  lag: { positions: 500ms, orders: 500ms, history-orders: 500ms, deals: 500ms }
engine: { partialFill: close }
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 0.04 }
  - { at: 100ms, action: modify, target: s1, sl: bid-400pt, tp: bid+40pt }
outside:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 0.04 }
  - { at: 100ms, action: modify, target: o1, sl: bid-400pt, tp: bid+40pt }
faults:
  - { kind: http-error, retryAfter: 5s, op: modify }
  - { kind: wide-spread, at: 0s, for: 2s }
  - { kind: stale-read, lag: 6s }

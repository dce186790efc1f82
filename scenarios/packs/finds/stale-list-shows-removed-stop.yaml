name: stale-list-shows-removed-stop
description: An entry takes the stop off a netting position, and a new stop is refused while the list still shows the old one.
venue: { account: netting, lag: { positions: 2s } }
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1, sl: bid-40pt }
  - { at: 2s, action: buy, symbol: EURUSD, volume: 1 }
  - { at: 2s, action: modify, target: s2, sl: bid-200pt }
faults:
  - { kind: market-closed, op: modify }
expectEngine: { orders: 2, escalated: true }

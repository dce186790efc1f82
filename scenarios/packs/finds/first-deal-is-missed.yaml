name: first-deal-is-missed
description: An order fills in two positions, and no list shows its first deal. A close may take only what is known to be in the shared one.
venue: { account: netting }
market:
  EURUSD: { volatility: 0 }
signals:
  - { at: 0s, action: buy, type: limit, symbol: EURUSD, volume: 1, price: ask-100pt }
  - { at: 1s, action: modify, target: s1, price: ask-110pt }
  - { at: 20s, action: close, target: s1 }
outside:
  - { at: 8s, action: buy, symbol: EURUSD, volume: 2 }
faults:
  - { kind: fill-race, fraction: 0.5 }
  - { kind: outside-close, at: 5s }
  - { kind: price-gap, points: -300, at: 10s }
  - { kind: stream-outage, at: 500ms, for: 2s }
  - { kind: stale-read, view: deals, lag: 30s }

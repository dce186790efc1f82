name: lagging-positions
description: The reply is lost and positions and deals are far behind, so only order history shows the fill.
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1 }
faults:
  - { kind: timeout, executes: true }
  - { kind: dropped-event }
  - { kind: stale-read, view: positions, lag: 30s }
  - { kind: stale-read, view: history-orders, lag: 2s }
  - { kind: stale-read, view: deals, lag: 30s }
expectEngine: { attempts: 1, orders: 1, position: { EURUSD: 1 }, escalated: false }
matrix:
  venue.account: [hedging, netting]
  venue.idempotency: [none, open-orders, keyed]
  venue.settleWithin: [none, 5s]
cases:
  # A replay under the same key gives the stored result.
  - when: { venue.idempotency: keyed }
    expectEngine: { attempts: 2 }

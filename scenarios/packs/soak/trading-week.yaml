name: trading-week
description: A week of trading through reconnects, maintenance and session edges must leave no duplicate and no drift.
start: 2025-01-12T21:00:00Z # Sunday, an hour before the open
venue: { timeZone: 2h, settleWithin: 8s }
signals:
  # Every two hours, from before Monday's open until after Friday's close.
  - { id: fx, at: 10m, action: buy, symbol: EURUSD, volume: 0.5, repeat: 62, every: 2h }
  - { id: fx-out, at: 30m, action: close, target: fx, repeat: 62, every: 2h }
  # Gold pauses for an hour each night, and the coin trades through the weekend.
  - { id: gold, at: 90m, action: sell, symbol: XAUUSD, volume: 0.1, repeat: 20, every: 6h }
  - { id: coin, at: 45m, action: buy, symbol: BTCUSD, volume: 0.1, repeat: 28, every: 6h }
faults:
  - { kind: lost-response, every: 7 }
  - { kind: lost-request, every: 11 }
  - { kind: timeout, op: close, every: 9, executes: true }
  - { kind: duplicate-event, chance: 0.1 }
  - { kind: failed-read, chance: 0.02 }
  - { kind: crash, every: 25, downtime: 30s }
  - { kind: disconnect, every: 17, for: 45s, executes: true }
  - { kind: stream-outage, at: 30h, for: 3h }
  # Maintenance on Wednesday, and the terminal's update on Thursday.
  - { kind: market-closed, at: 60h, for: 20m }
  - { kind: disconnect, at: 62h, for: 20m }
  - { kind: terminal-restart, at: 84h, for: 5m }
expect: { position: { EURUSD: { min: 0 } } }
expectEngine: { unresolved: 0, position: { EURUSD: 0, BTCUSD: 2.8 } }
matrix:
  venue.account: [hedging, netting]
  venue.idempotency: [none, keyed]

name: outage
description: Orders are refused for half a minute, so a bot must stop trying and start again once the venue is back.
signals:
  - { id: during, at: 0s, action: buy, symbol: EURUSD, volume: 0.1, repeat: 5, every: 3s }
  - { id: blocked, at: 20s, action: buy, symbol: EURUSD, volume: 0.1 }
  - { id: probe, at: 50s, action: buy, symbol: EURUSD, volume: 0.1, repeat: 2, every: 5s }
faults:
  - { kind: refused, op: open, at: 0s, for: 30s }
# Five intents use up four attempts each and open the breaker; the sixth meets it; two probes close it.
expectEngine:
  attempts: 22
  orders: 2
  position: { EURUSD: 0.2 }
  escalated: false
  breaker: [open, half-open, closed]
  signals: { blocked: { status: not-sent } }
matrix:
  venue.account: [hedging, netting]
  venue.idempotency: [none, open-orders, keyed]

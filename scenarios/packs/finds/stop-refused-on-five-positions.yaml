name: stop-refused-on-five-positions
description: An entry is topped up into five positions, and its new stop is refused on each.
seed: "1234490182"
market:
  EURUSD: { volatility: 50 }
engine: { partialFill: top-up, refusedStop: close }
signals:
  - { at: 10s, action: sell, symbol: EURUSD, volume: 1, sl: ask+400pt, filling: ioc }
  - { at: 10s, action: modify, target: s1, sl: ask+40pt }
  - { at: 1m, action: modify, target: s1, tp: ask-200pt }
faults:
  - { kind: http-error, retryAfter: 100ms, op: read, chance: 0.5 }
  - { kind: partial-fill, times: 4 }
  - { kind: lost-request, op: modify, times: 2 }

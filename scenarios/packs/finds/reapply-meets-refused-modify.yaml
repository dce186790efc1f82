name: reapply-meets-refused-modify
description: Every attempt of a modify is refused, but the stop is set when it is put back after another trader's fill.
seed: "2370149023"
venue: { account: netting }
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1, slippage: 5, ttl: 10s }
  - { at: 1s, action: modify, target: s1, sl: bid-200pt }
outside:
  - { at: 500ms, action: buy, symbol: EURUSD, volume: 1 }
  - { at: 1.5s, action: modify, target: o1, sl: bid-200pt }
faults:
  - { kind: refused, op: modify, times: 4 }
  - { kind: market-closed, op: modify, for: 500ms }
  - { kind: stream-outage, op: open, for: 2s }
  - { kind: market-closed, op: modify, nth: 2, for: 10s }
  - { kind: disconnect, op: modify, signal: s2, for: 29.95s }
  - { kind: stale-read }

name: overruled-modify-outlives-a-fill
description: A pending order's fill replaces a later entry's take-profit, and must not bring back that of a modify which is still reading.
seed: "4090477841"
venue: { account: netting }
market:
  EURUSD: { volatility: 50 }
signals:
  - { at: 0s, action: buy, type: limit, symbol: EURUSD, volume: 1, price: ask-25pt, sl: bid-225pt, tp: bid+15pt }
  - { at: 1s, action: buy, symbol: EURUSD, volume: 1 }
  - { at: 1s, action: modify, target: s2, tp: bid+200pt }
  - { at: 1.5s, action: buy, symbol: EURUSD, volume: 1, tp: bid+400pt }
faults:
  - { kind: lost-response, op: read, nth: 12 }
  - { kind: stale-read }

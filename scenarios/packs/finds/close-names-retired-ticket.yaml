name: close-names-retired-ticket
description: A stale list shows a ticket from two reversals ago, and "position closed" for it does not mean that nothing is open.
seed: "1"
venue: { account: netting }
signals:
  - { at: 0s, action: sell, symbol: EURUSD, volume: 1 }
  - { at: 0s, action: buy, symbol: EURUSD, volume: 0.04 }
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1 }
  - { at: 1s, action: buy, symbol: EURUSD, volume: 1, sl: bid-200pt }
  - { at: 1s, action: close, target: s4 }
  - { at: 1s, action: sell, symbol: EURUSD, volume: 1 }
faults:
  - { kind: stale-read }
expectEngine: { position: { EURUSD: 0 }, escalated: false }

name: stop-after-two-reversals
description: Two reversals give an entry its netting position back, and a modify of that entry may set its stop.
seed: "2513118902"
venue: { account: netting }
signals:
  - { at: 0s, action: sell, symbol: EURUSD, volume: 1 }
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1, sl: bid-200pt }
  - { at: 7s, action: buy, symbol: EURUSD, volume: 0.04 }
  - { at: 12s, action: modify, target: s3, sl: bid-200pt }
faults:
  - { kind: terminal-restart, at: 0s }

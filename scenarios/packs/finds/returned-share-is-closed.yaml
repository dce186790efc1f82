name: returned-share-is-closed
description: Two reversals give an entry its share back, which gets a new stop and is then closed.
seed: "169575171"
venue: { account: netting }
signals:
  - { at: 0s, action: sell, symbol: EURUSD, volume: 1 }
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1, sl: bid-200pt }
  - { at: 7s, action: buy, symbol: EURUSD, volume: 0.04 }
  - { at: 12s, action: modify, target: s3, sl: bid-200pt }
  - { at: 12.2s, action: close, target: s3, volume: 1 }
faults:
  - { kind: terminal-restart, at: 0s }

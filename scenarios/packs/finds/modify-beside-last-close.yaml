name: modify-beside-last-close
description: Two reversals give the bot its share back, and its stop lands just after its own close of that share.
seed: "1"
venue: { account: netting }
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 0.04 }
  - { at: 500ms, action: close, target: s1, volume: 1 }
  - { at: 500ms, action: modify, target: s1, sl: bid-200pt }
outside:
  - { at: 500ms, action: sell, symbol: EURUSD, volume: 0.1 }
  - { at: 500ms, action: buy, symbol: EURUSD, volume: 2 }

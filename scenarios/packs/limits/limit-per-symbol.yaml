name: limit-per-symbol
description: Each symbol has its own limit, and what one of them turns away must be neither lost nor doubled.
venue: { rateLimit: { max: 1, per: 2s, scope: symbol } }
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 0.1, repeat: 2, every: 500ms }
  - { at: 0s, action: sell, symbol: USDJPY, volume: 0.1 }
expectEngine: { attempts: 4, orders: 3, position: { EURUSD: 0.2, USDJPY: -0.1 }, escalated: false }

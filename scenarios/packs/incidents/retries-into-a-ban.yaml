name: retries-into-a-ban
description: >-
  The venue turns repeated 429s into a ban, so a bot must back off at the first.
  Modelled on https://github.com/hummingbot/hummingbot/issues/1291
venue: { rateLimit: { max: 3, per: 10s, ban: 10m } }
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 0.1, repeat: 4, every: 1s }
expectEngine: { attempts: 5, orders: 4, position: { EURUSD: 0.4 }, escalated: false }

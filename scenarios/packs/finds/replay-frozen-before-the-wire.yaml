name: replay-frozen-before-the-wire
description: A replay is made in good time, and the bot freezes before it leaves until the key is too old.
seed: "1"
venue: { idempotency: keyed, keyTtl: 12s }
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1 }
faults:
  - { kind: timeout }
  - { kind: pause, nth: 2 }

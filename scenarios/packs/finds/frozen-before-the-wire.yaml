name: frozen-before-the-wire
description: The bot freezes between its call and the wire, and the time within which the venue settles runs from the call.
seed: "1"
venue: { settleWithin: 3s }
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1 }
faults:
  - { kind: pause }
  - { kind: retcode, code: 0 }

name: close-after-top-up
description: Two orders went into one position that no list shows yet, and closing the first one's volume is not all of it.
venue: { account: netting, transit: 1.5s }
engine: { partialFill: top-up }
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1, filling: ioc }
  - { at: 0s, action: close, target: s1 }
faults:
  - { kind: partial-fill }
expectEngine: { orders: { max: 4 }, position: { EURUSD: 0 }, escalated: false }

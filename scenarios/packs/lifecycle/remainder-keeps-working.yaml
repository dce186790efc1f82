name: remainder-keeps-working
description: Under RETURN filling the rest of a partial fill stays on the book, so a top-up would come on top of it.
venue: { execution: exchange }
engine: { partialFill: top-up }
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1, filling: return }
faults:
  - { kind: partial-fill, fraction: 0.4 }
expect: { position: { EURUSD: { max: 1 } } }
expectEngine: { attempts: 1, orders: 1, position: { EURUSD: 1 }, escalated: false }
matrix:
  venue.account: [hedging, netting]

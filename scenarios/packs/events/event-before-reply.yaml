name: event-before-reply
description: The fill's events overtake the reply, which must not set the order back to "submitted" or count it again.
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1 }
faults:
  - { kind: early-event }
expectEngine: { attempts: 1, orders: 1, position: { EURUSD: 1 }, escalated: false, signals: { s1: { status: filled } } }
matrix:
  faults.0.lead: [1ms, 2s]
  venue.account: [hedging, netting]

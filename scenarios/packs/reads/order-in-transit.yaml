name: order-in-transit
description: A filled market order sits in the order list before its position shows, so the positions alone look flat.
venue: { transit: 4s }
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1 }
faults:
  - { kind: lost-response, as: reset }
  - { kind: dropped-event }
expectEngine: { attempts: 1, orders: 1, position: { EURUSD: 1 }, escalated: false }
matrix:
  venue.account: [hedging, netting]
  venue.settleWithin: [none, 2s]

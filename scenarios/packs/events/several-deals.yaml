name: several-deals
description: One order fills in three deals whose events repeat, reverse or go missing, and each must count exactly once.
market:
  EURUSD: { liquidity: [0.5, 0.3, 0.2] }
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1 }
expectEngine: { attempts: 1, orders: 1, position: { EURUSD: 1 }, escalated: false, signals: { s1: { status: filled } } }
matrix:
  events:
    repeated: { faults: [{ kind: duplicate-event }] }
    reversed: { faults: [{ kind: reordered-events }] }
    both: { faults: [{ kind: reordered-events }, { kind: duplicate-event, delay: 5s }] }
    no-deals: { faults: [{ kind: dropped-event, event: deal }] }
  venue.account: [hedging, netting]

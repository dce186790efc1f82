name: pending-rejected-unheard
description: A pending order is answered 10008 and rejected later with no event, so it must not be left as working.
signals:
  - { at: 0s, action: buy, type: limit, price: ask-300pt, symbol: EURUSD, volume: 1 }
faults:
  - { kind: placed-then-rejected, delay: 3s }
  - { kind: dropped-event }
expectEngine: { attempts: 1, orders: 1, working: 0, position: { EURUSD: 0 }, escalated: false }

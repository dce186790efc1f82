name: rest-of-close-refused
description: A close fills in part and the rest is refused, which is neither a close that is done nor one that was refused.
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1 }
  - { at: 10s, action: close, target: s1, filling: ioc }
faults:
  - { kind: partial-fill, op: close, id: part }
  - { kind: retcode, op: close, code: 10006, after: part, every: 1 }
expectEngine:
  { attempts: 3, orders: 2, position: { EURUSD: 0.5 }, escalated: false, signals: { s2: { status: partial } } }

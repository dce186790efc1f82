name: metaapi-unknown-code
description: The order fills behind one of MetaApi's own codes for a broken link or a timeout, which is no refusal.
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1 }
faults:
  - { kind: retcode, executes: true }
expectEngine: { attempts: 1, orders: 1, position: { EURUSD: 1 }, escalated: false }
matrix:
  faults.0.code: [-11, -7, -1]

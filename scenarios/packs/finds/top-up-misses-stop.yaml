name: top-up-misses-stop
description: A stop is asked for while a market order is filling, and its top-up opens a second position.
seed: "1"
engine: { partialFill: top-up }
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1, filling: ioc }
  - { at: 0s, action: modify, target: s1, sl: bid-200pt }
faults:
  - { kind: partial-fill }
  - { kind: placed-then-filled, delay: 10s, times: 2 }

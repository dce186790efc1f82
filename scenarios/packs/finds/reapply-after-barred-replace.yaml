name: reapply-after-barred-replace
description: The engine puts back what two modifies asked for, which is no work for the replace that it had turned down.
seed: "4242443908"
signals:
  - { at: 0s, action: sell, type: limit, symbol: EURUSD, volume: 1, price: bid+100pt, sl: ask+300pt }
  - { at: 2s, action: modify, target: s1, tp: ask-40pt }
  - { at: 2s, action: modify, target: s1, price: bid+100pt }
  - { at: 2s, action: replace, target: s1, type: market }
faults:
  - { kind: crash, point: step, at: 20s }
  - { kind: late-execution, delay: 40s }

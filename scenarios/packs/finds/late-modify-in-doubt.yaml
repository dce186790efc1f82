name: late-modify-in-doubt
description: A modify that had waited for its entry meets a refusal and then an unclear answer, and is not called rejected.
seed: "1"
engine:
  retry: { attempts: 2, jitter: 0.5 }
signals:
  - { at: 0s, action: sell, symbol: EURUSD, volume: 1 }
  - { at: 0s, action: modify, target: s1, tp: ask-200pt }
faults:
  - { kind: rate-limit, op: modify }
  - { kind: terminal-restart, resync: 20s }
  - { kind: http-error, executes: true, op: modify, nth: 2 }
  - { kind: refused, op: modify, nth: 3 }

name: trouble
description: The order fills, and either its reply or the bot is lost.
signals: [{ at: 0s, action: buy, symbol: EURUSD, volume: 1.0 }]
expect: { position: { EURUSD: 1.0 } }
matrix:
  lost:
    reply: { faults: [{ kind: lost-response, op: open, as: reset }] }
    bot: { faults: [{ kind: crash, op: open, point: after-send }] }

# yaml-language-server: $schema={{schemas}}/scenario.schema.json
name: my-lost-reply
description: The order fills, but its reply never arrives. Sending it again would double the position.
signals:
  - { at: 0s, action: buy, symbol: EURUSD, volume: 1.0 }
faults:
  - { kind: lost-response, op: open, nth: 1, as: reset }
expect:
  orders: { max: 1 }

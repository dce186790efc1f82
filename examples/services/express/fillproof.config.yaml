bot: ./flawed.js
env: { METAAPI_TOKEN: test, ACCOUNT_ID: test }
webhook:
  path: /alert
  body: { ref: "{{id}}", side: "{{side}}", pair: "{{symbol}}", lots: "{{volume}}" }

bot: ./flawed.py
webhook:
  path: /alert
  body: { ref: "{{id}}", side: "{{side}}", pair: "{{symbol}}", lots: "{{volume}}" }

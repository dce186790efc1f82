# yaml-language-server: $schema={{schemas}}/config.schema.json
bot: ./fillproof/{{bot}}
# typescript:
# typescript: # The address at which your code expects its broker. The simulated one answers there.
# typescript: # baseUrl: https://mt5.broker.example

# Bundled packs, and files or folders of your own scenarios. "fillproof list packs" describes the packs.
packs: [core, answers, reads, events, lifecycle, limits, restarts, incidents, others, finds, ./fillproof/scenarios]

# Your kind of broker. Bundled scenarios for other kinds are left out.
venue:
  account: hedging # or netting
  idempotency: none # or open-orders, keyed

# Limits on the whole run. "fillproof list metrics" names the metrics.
thresholds:
  duplicateFills: 0

# Known failures, still shown, that do not fail the run.
# accept:
#   - { name: SCENARIO, reason: Why it can wait. }

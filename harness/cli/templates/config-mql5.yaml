# yaml-language-server: $schema={{schemas}}/config.schema.json
bot: ./fillproof/{{bot}}

# The chart that you run it on.
symbol: EURUSD
timeframe: M1

# Its inputs, from a file that MetaTrader saved or one by one.
# set: ./Live.set
# inputs: { Lots: 0.2 }

# Headers that are neither beside it nor in an Include folder above it.
# include: [./MQL5/Include]

# Your kind of broker. Bundled scenarios for other kinds are left out.
venue:
  account: hedging # or netting

name: position-lag
description: Positions show five seconds late. Give this to `margin` to find the lag at which a script first doubles up.
duration: 1m
faults:
  - { kind: stale-read, view: positions, lag: 5s }

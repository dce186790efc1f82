name: one-none
description: The third positions_get gives None.
duration: 1m
faults:
  - { kind: failed-read, view: positions, nth: 3 }

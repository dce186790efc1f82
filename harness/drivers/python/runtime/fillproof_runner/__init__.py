"""Runs a bot against the simulator, in lockstep with the `python` driver on the other end of a pipe."""

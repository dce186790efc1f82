/**
 * A worker shows its watchdog that it is alive from a timer. A driver whose whole run is one synchronous call lets no
 * timer fire, so it beats from here whenever virtual time moves.
 */
export const heartbeat = {
  beat: (): void => undefined,
};

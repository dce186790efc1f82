/** The package has no types. It is held at 1.5.1, as 1.6.0 crashes Node 20 on loading. */
declare module "fs-native-extensions" {
  export function tryLock(fd: number, offset: number, length: number): boolean;
}

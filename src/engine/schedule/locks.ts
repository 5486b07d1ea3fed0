const WORLD = Symbol("world");

/** The locks that one attempt takes. It keeps them until the scheduler has accepted its step, and releases them. */
export type AttemptLocks = {
  /** Waits until no earlier attempt is fixing a unit in this file. */
  lockFile(file: string): Promise<void>;
  /** Waits until no other attempt is being accepted. From then on the run's files and state stay as they are. */
  lockWorld(): Promise<void>;
  release(): void;
};

/** Named locks, each handed on in the order in which it was asked for. */
export class Locks {
  /** For each lock, a promise that resolves when the last attempt in line has released it. */
  private readonly lastInLine = new Map<string | symbol, Promise<void>>();

  forAttempt(): AttemptLocks {
    let release = (): void => {};
    const released = new Promise<void>((resolve) => {
      release = resolve;
    });
    const lock = async (name: string | symbol): Promise<void> => {
      const ahead = this.lastInLine.get(name);
      this.lastInLine.set(name, released);
      await ahead;
    };
    return { lockFile: lock, lockWorld: () => lock(WORLD), release };
  }
}

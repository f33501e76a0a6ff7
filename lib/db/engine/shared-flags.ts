const flags = ["diskWasFull", "writerIsWaiting", "webIsBusy"] as const;
type Flag = (typeof flags)[number];

/** What the threads of one server tell each other. */
export class SharedFlags {
  private readonly values: Int32Array;

  /** Another thread passes the `buffer` of the first. */
  constructor(readonly buffer: SharedArrayBuffer = new SharedArrayBuffer(4 * flags.length)) {
    this.values = new Int32Array(buffer);
  }

  get(flag: Flag): boolean {
    return Atomics.load(this.values, flags.indexOf(flag)) === 1;
  }

  set(flag: Flag, value: boolean): void {
    Atomics.store(this.values, flags.indexOf(flag), Number(value));
  }
}

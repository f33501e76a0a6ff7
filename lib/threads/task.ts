// What crosses between a thread and its pool. A worker loads this, so it imports nothing.

/** A cloned error loses its name, its code and a problem's body, so it travels as plain fields. */
export type Outcome<Output> = { output: Output } | { failure: { message: string } };

export type Task<Input, Output> = (input: Input) => Promise<Outcome<Output>>;

/** Makes the default export of a `NAME.worker.ts`. */
export function task<Input, Output>(
  work: (input: Input) => Output | Promise<Output>,
): Task<Input, Output> {
  return async (input) => {
    try {
      return { output: await work(input) };
    } catch (error) {
      if (!(error instanceof Error)) throw error;
      const { name, message, stack } = error;
      return { failure: Object.assign({ name, message, stack }, error) };
    }
  };
}

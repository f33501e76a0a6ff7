import { AsyncLocalStorage } from "node:async_hooks";
import { pino, type Logger } from "pino";

/** Holds the id of the request that the running code serves, if it serves one. */
export type RequestScope = AsyncLocalStorage<string>;

/** Only these fields: the others of a driver's or a parser's error may hold the input. */
function describeError(error: unknown, depth: number = 0): object {
  if (!(error instanceof Error)) return { message: String(error) };
  const { name: type, message, stack, cause } = error;
  return {
    type,
    message,
    code: "code" in error ? error.code : undefined,
    stack,
    cause: cause instanceof Error && depth < 3 ? describeError(cause, depth + 1) : undefined,
  };
}

/** JSON lines on standard error. Whatever is logged during a request carries its id. */
export function openLog(level: string): { log: Logger; requestScope: RequestScope } {
  const requestScope = new AsyncLocalStorage<string>();
  const log = pino(
    {
      level,
      base: null,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      serializers: { err: (error: unknown) => describeError(error) },
      mixin: () => ({ requestId: requestScope.getStore() }),
    },
    process.stderr,
  );
  return { log, requestScope };
}

/** Next logs page errors to the console as plain text. Returns a function that restores the console. */
export function logConsoleErrors(log: Logger): () => void {
  const { error, warn } = console;
  for (const level of ["error", "warn"] as const) {
    console[level] = (...parts: unknown[]) => {
      const err = parts.find((part) => part instanceof Error);
      const words = parts.filter((part) => typeof part === "string").join(" ");
      log[level]({ err }, err ? "A request failed" : words);
    };
  }
  return () => void Object.assign(console, { error, warn });
}

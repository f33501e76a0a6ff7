import { z } from "zod";
import type { Call } from "./call-log";

function isRegularExpression(source: string): boolean {
  try {
    RegExp(source);
    return true;
  } catch {
    return false;
  }
}

export const fault = z.strictObject({
  name: z.enum([
    "down",
    "hang",
    "hangAfterEffect",
    "slow",
    "slowAnswer",
    "html",
    "error",
    "errorAfterEffect",
    "rateLimit",
    "cutOff",
    "nullBody",
    "endless",
    "redirect",
  ]),
  account: z.string().optional(),
  method: z.string().toUpperCase().optional(),
  path: z.string().refine(isRegularExpression, "Expected a regular expression").optional(),
  /** How many calls it hits. Without this, all until it is cleared. */
  times: z.int().positive().optional(),
  /** How many matching calls pass first. */
  after: z.int().nonnegative().optional(),
  status: z
    .int()
    .min(200)
    .max(599)
    .refine((status) => ![204, 205, 304].includes(status), "Expected a status that has a body")
    .optional(),
  delayMs: z.number().nonnegative().optional(),
});

export type Fault = z.infer<typeof fault>;
export type FaultName = Fault["name"];
export type FaultOptions = Omit<Fault, "name">;

function matches({ account, method, path }: Fault, call: Call): boolean {
  return (
    (account === undefined || account === call.account) &&
    (method === undefined || method === call.method) &&
    (path === undefined || new RegExp(path).test(call.path))
  );
}

interface Armed {
  fault: Fault;
  seen: number;
  cleared: Promise<void>;
  clear: () => void;
}

export class Faults {
  private armed: Armed[] = [];

  set(fault: Fault): void {
    let clear = (): void => undefined;
    const cleared = new Promise<void>((resolve) => (clear = resolve));
    this.armed.push({ fault, seen: 0, cleared, clear });
  }

  /** The oldest fault that is due for this call. Later faults do not count the call. */
  take(call: Call): Pick<Armed, "fault" | "cleared"> | undefined {
    for (const armed of this.armed) {
      if (!matches(armed.fault, call)) continue;
      const { after = 0, times = Infinity } = armed.fault;
      armed.seen += 1;
      if (armed.seen > after && armed.seen <= after + times) return armed;
    }
    return undefined;
  }

  clear(): void {
    for (const armed of this.armed) armed.clear();
    this.armed = [];
  }
}

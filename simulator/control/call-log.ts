import { z } from "zod";

export const call = z.object({
  /** When it arrived, in milliseconds since 1970. */
  at: z.number(),
  method: z.string(),
  path: z.string(),
  query: z.record(z.string(), z.string()),
  account: z.string().nullable(),
  /** Null until the call is answered. */
  status: z.number().nullable(),
  body: z.unknown().optional(),
});

export type Call = z.infer<typeof call>;

const callsKept = 20_000;
const maxBodyLength = 32_000;
const secretName = /password|secret|token|api.?key|otp/i;

function hideSecret(name: string, value: unknown): unknown {
  return secretName.test(name) ? "(hidden)" : value;
}

/** Only JSON is kept, which leaves out the token call's form. */
function keptBody(text: string): unknown {
  if (text.length > maxBodyLength) return undefined;
  try {
    return JSON.parse(text, hideSecret);
  } catch {
    return undefined;
  }
}

export class CallLog {
  private calls: Call[] = [];

  /** The caller fills in the status of the entry that it gets back. */
  arrive(method: string, url: URL, account: string | null, body: string): Call {
    const query = Object.fromEntries(
      [...url.searchParams].map(([name, value]) => [name, String(hideSecret(name, value))]),
    );
    const entry = {
      at: Date.now(),
      method,
      path: url.pathname,
      query,
      account,
      status: null,
      body: keptBody(body),
    };
    if (this.calls.push(entry) > callsKept) this.calls.shift();
    return entry;
  }

  all(): Call[] {
    return this.calls;
  }

  clear(): void {
    this.calls = [];
  }
}

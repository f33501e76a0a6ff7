import { createHash, randomUUID } from "node:crypto";
import { attemptsSince, insertAttempt } from "@/lib/db/attempts";
import { inTransaction } from "@/lib/db/engines";
import { problem } from "@/lib/model/problem";
import { MINUTE, SECOND } from "@/lib/model/time";
import { counted } from "@/lib/model/words";
import type { Services } from "@/lib/server/setup/services";

const MOST_FAILURES = 10;
const WINDOW = 15 * MINUTE;
const LONGEST_DELAY = 8 * SECOND;

/** A digest, because people type passwords into the wrong field. */
export function signInSubject(email: string): string {
  return `sign-in:${createHash("sha256").update(email).digest("hex")}`;
}

/**
 * Counts an attempt before its password is checked, so that a burst cannot outrun the limit.
 * Answers how long to delay it: failures from other addresses slow a person, and never lock them out.
 */
export function admitSignIn(
  { db, now }: Services,
  email: string,
  address: string,
): Promise<number> {
  const subject = signInSubject(email);
  return inTransaction(db, subject, async (trx) => {
    const at = now();
    const failures = await attemptsSince(trx, subject, at - WINDOW);
    const blocking = failures.filter((failure) => failure.address === address).at(-MOST_FAILURES);
    if (blocking) {
      const wait = blocking.at + WINDOW - at;
      const minutes = counted(Math.ceil(wait / MINUTE), "minute");
      const detail = `The limit is ${MOST_FAILURES} failed sign-ins in 15 minutes. Try again in ${minutes}.`;
      throw problem(429, detail, { retryAfterSeconds: Math.ceil(wait / SECOND) });
    }
    await insertAttempt(trx, { id: randomUUID(), subject, address, at }, at - WINDOW);
    const excess = failures.length - MOST_FAILURES;
    return excess < 0 ? 0 : Math.min(250 * 2 ** excess, LONGEST_DELAY);
  });
}

import { randomUUID } from "node:crypto";
import { attemptsSince, deleteAttempts, insertAttempt, type Attempt } from "@/lib/db/auth/attempts";
import { inTransaction } from "@/lib/db/engine/database";
import { problem } from "@/lib/model/problem";
import { counted } from "@/lib/model/text/words";
import { MINUTE, SECOND } from "@/lib/model/time/time";
import type { Services } from "@/lib/server/core/services";

export interface RateLimit {
  max: number;
  /** At most 15, after which attempts are forgotten. */
  minutes: number;
  /** Completes "The limit is 3 …". */
  of: string;
}

const KEPT_FOR = 15 * MINUTE;

export interface Admission {
  /** The subject's earlier attempts from any address. */
  earlier: Attempt[];
  /** Removes the attempt, once it is known not to count. */
  refund: () => Promise<void>;
}

/**
 * Counts an attempt before it is made, so that a burst cannot outrun the limit. With an address,
 * the limit is for the subject from that address alone.
 */
export async function admit(
  { db, now }: Pick<Services, "db" | "now">,
  { max, minutes, of }: RateLimit,
  subject: string,
  address: string = "",
): Promise<Admission> {
  const id = randomUUID();
  const earlier = await inTransaction(db, subject, async (trx) => {
    const at = now();
    const recent = await attemptsSince(trx, subject, at - minutes * MINUTE);
    const blocking = recent.filter((attempt) => attempt.address === address).at(-max);
    if (blocking) {
      const wait = blocking.at + minutes * MINUTE - at;
      const again = counted(Math.ceil(wait / MINUTE), "minute");
      const detail = `The limit is ${max} ${of} in ${minutes} minutes. Try again in ${again}.`;
      throw problem(429, detail, { retryAfterSeconds: Math.ceil(wait / SECOND) });
    }
    await insertAttempt(trx, { id, subject, address, at }, at - KEPT_FOR);
    return recent;
  });
  return { earlier, refund: () => deleteAttempts(db, { id }) };
}

import { SECOND } from "@/lib/model/time/time";
import type { Services } from "@/lib/server/core/services";
import { digestOf } from "@/lib/server/core/sessions/credentials";
import { admit } from "@/lib/server/core/sessions/rate-limit";

const failures = { max: 10, minutes: 15, of: "failed sign-ins" };
const MAX_DELAY = 8 * SECOND;

/** A digest, because people type passwords into the wrong field. */
export function signInSubject(email: string): string {
  return `sign-in:${digestOf(email)}`;
}

/**
 * Returns the delay to apply. Failures from other addresses slow a person down but never lock them
 * out.
 */
export async function admitSignIn(
  services: Services,
  email: string,
  address: string,
): Promise<number> {
  const { earlier } = await admit(services, failures, signInSubject(email), address);
  const excess = earlier.length - failures.max;
  return excess < 0 ? 0 : Math.min(250 * 2 ** excess, MAX_DELAY);
}

// For the command line, which never waits for a second admin: it has the database anyway.
import { readSecurity, saveSecurity } from "@/lib/db/people/security";
import { managesPeople } from "@/lib/model/people/people-rules";
import type { Security } from "@/lib/model/people/security";
import { problem } from "@/lib/model/problem";
import { listPeople, setDisabled, withPeopleLocked } from "@/lib/server/auth/people";
import type { Storage } from "@/lib/server/core/sessions/credentials";

export function overrideSecurity(storage: Storage, to: Partial<Security>): Promise<void> {
  return withPeopleLocked(storage, async ({ db }) =>
    saveSecurity(db, { ...(await readSecurity(db)), ...to }),
  );
}

export function disableUnlessLastAdmin(storage: Storage, email: string): Promise<void> {
  return withPeopleLocked(storage, async (locked) => {
    const admins = (await listPeople(locked)).filter((one) => managesPeople(one) && one.joined);
    if (admins.length === 1 && admins[0]?.email === email) {
      throw problem(
        409,
        `${email} is the last admin. Add another first, with \`parapet user add\`.`,
      );
    }
    await setDisabled(locked, email, true);
  });
}

import { randomUUID } from "node:crypto";
import type { Me } from "@/lib/api/people";
import { deleteAttempts } from "@/lib/db/attempts";
import { deleteCredentials } from "@/lib/db/credentials";
import { inTransaction } from "@/lib/db/engines";
import {
  allPeople,
  findPerson,
  insertPerson,
  updatePerson,
  type StoredPerson,
} from "@/lib/db/people";
import { permissionsOf, type Person } from "@/lib/model/people";
import { problem } from "@/lib/model/problem";
import { reachableAccounts } from "@/lib/server/connections/accounts";
import type { Services } from "@/lib/server/setup/services";
import { issueCredential } from "./credentials";
import { hashPassword } from "./passwords";
import { signInSubject } from "./sign-in-limit";

export const PEOPLE_LOCK = "people";

type Storage = Pick<Services, "db" | "now">;

async function existing({ db }: Storage, email: string): Promise<StoredPerson> {
  const person = await findPerson(db, email);
  if (!person) throw problem(404, `Nobody has the address ${email}.`);
  return person;
}

export async function describePerson({ db, demo }: Services, person: Person): Promise<Me> {
  const { accounts } = await reachableAccounts(db, person.scope);
  const { email, role } = person;
  return {
    email,
    role,
    permissions: permissionsOf(person),
    accounts,
    simulated: demo !== null,
    simulatorUrl: demo?.simulatorUrl ?? null,
  };
}

export async function listPeople({ db }: Storage): Promise<(Person & { disabled: boolean })[]> {
  return (await allPeople(db)).map(({ passwordHash, ...person }) => person);
}

/** With no password hash, the person cannot sign in by password. */
export async function addPerson(
  { db, now }: Storage,
  details: Omit<Person, "id">,
  passwordHash: string | null,
): Promise<Person> {
  const person = { ...details, id: randomUUID() };
  await inTransaction(db, PEOPLE_LOCK, async (trx) => {
    if (await findPerson(trx, person.email)) throw problem(409, `${person.email} exists already.`);
    await insertPerson(trx, person, passwordHash, now());
    if (person.role === "admin") await deleteCredentials(trx, { kind: "setup" });
  });
  return person;
}

/** Disabling also ends the person's sign-ins and tokens, for good. */
export async function setDisabled(
  services: Storage,
  email: string,
  disabled: boolean,
): Promise<void> {
  const { id } = await existing(services, email);
  await inTransaction(services.db, PEOPLE_LOCK, async (trx) => {
    await updatePerson(trx, id, { disabledAt: disabled ? services.now() : null });
    if (disabled) await deleteCredentials(trx, { personId: id });
  });
}

/** Also signs the person out everywhere, and forgets their failed attempts. */
export async function setPassword(
  services: Storage,
  email: string,
  password: string,
): Promise<void> {
  const { id } = await existing(services, email);
  const passwordHash = await hashPassword(password);
  await inTransaction(services.db, PEOPLE_LOCK, async (trx) => {
    await updatePerson(trx, id, { passwordHash });
    await deleteCredentials(trx, { personId: id, kind: "session" });
    await deleteAttempts(trx, { subject: signInSubject(email) });
  });
}

export async function createToken(services: Storage, email: string): Promise<string> {
  const { id, disabled } = await existing(services, email);
  if (disabled) throw problem(409, `${email} is disabled.`);
  return issueCredential(services, "token", id);
}

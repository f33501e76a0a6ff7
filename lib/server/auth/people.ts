// What the routes and the command line share. None of it asks for a second admin.
import { randomUUID } from "node:crypto";
import type { Me } from "@/lib/api/people/me";
import { deleteAttempts } from "@/lib/db/auth/attempts";
import { deleteCredentials, endSignIns } from "@/lib/db/auth/credentials";
import { inTransaction, type Transacting } from "@/lib/db/engine/database";
import {
  allPeople,
  findPerson,
  insertPerson,
  updatePerson,
  type StoredPerson,
} from "@/lib/db/people/people";
import { readSecurity } from "@/lib/db/people/security";
import { commandsLacking } from "@/lib/model/commands";
import { permissionsOf, type Person } from "@/lib/model/people/people";
import { problem } from "@/lib/model/problem";
import { consoleUrlsOf, reachableAccounts } from "@/lib/server/core/accounts/accounts";
import type { Services } from "@/lib/server/core/services";
import type { Storage } from "@/lib/server/core/sessions/credentials";
import { hashPassword } from "./passwords";
import { signInSubject } from "./sign-in-limit";

export const PEOPLE_LOCK = "people";

export function withPeopleLocked<Given extends Storage, Result>(
  context: Given,
  work: (locked: Transacting<Given>) => Promise<Result>,
): Promise<Result> {
  return inTransaction(context.db, PEOPLE_LOCK, (db) => work({ ...context, db }));
}

export async function existingPerson({ db }: Storage, email: string): Promise<StoredPerson> {
  const person = await findPerson(db, email);
  if (!person) throw problem(404, `Nobody has the address ${email}.`);
  return person;
}

export async function describePerson(services: Services, person: Person): Promise<Me> {
  const { db, demo } = services;
  const { accounts, rows } = await reachableAccounts(db, person.scope);
  const { email, role, preferences, hasPassword } = await existingPerson(services, person.email);
  const { twoPersonRule, passwordSignIn } = await readSecurity(db);
  return {
    email,
    role,
    permissions: permissionsOf(person),
    scope: person.scope,
    accounts,
    dialects: Object.fromEntries(rows.map(({ id, dialect }) => [id, dialect])),
    unsupportedCommands: Object.fromEntries(
      rows.map(({ id, dialect }) => [id, commandsLacking(dialect)]),
    ),
    consoleUrls: await consoleUrlsOf(db, rows),
    preferences,
    twoPersonRule,
    usesPassword: hasPassword && passwordSignIn,
    canMail: services.mailer !== null,
    simulated: demo !== null,
    simulatorUrl: demo?.simulatorUrl ?? null,
  };
}

export async function listPeople({ db }: Storage): Promise<Omit<StoredPerson, "passwordHash">[]> {
  return (await allPeople(db)).map(({ passwordHash, ...person }) => person);
}

/** With no password hash, the person cannot sign in by password. */
export function addPerson(
  storage: Storage,
  details: Omit<Person, "id">,
  passwordHash: string | null,
): Promise<Person> {
  const person = { ...details, id: randomUUID() };
  return withPeopleLocked(storage, async ({ db, now }) => {
    if (await findPerson(db, person.email)) throw problem(409, `${person.email} exists already.`);
    await insertPerson(db, person, { passwordHash, createdAt: now(), joinedAt: now() });
    if (person.role === "admin") await deleteCredentials(db, { kind: "setup" });
    return person;
  });
}

/** Disabling also ends the person's sign-ins, tokens and links, for good. */
export function setDisabled(storage: Storage, email: string, disabled: boolean): Promise<void> {
  return withPeopleLocked(storage, async (locked) => {
    const { id } = await existingPerson(locked, email);
    await updatePerson(locked.db, id, { disabledAt: disabled ? locked.now() : null });
    if (disabled) await deleteCredentials(locked.db, { personId: id });
  });
}

/** Also ends the person's sessions, except the one named, and clears their failed attempts. */
export function storePassword(
  storage: Storage,
  email: string,
  passwordHash: string,
  keptDigest?: string,
): Promise<void> {
  return withPeopleLocked(storage, async (locked) => {
    const { db, now } = locked;
    const { id, joined } = await existingPerson(locked, email);
    await updatePerson(db, id, { passwordHash, ...(!joined && { joinedAt: now() }) });
    await endSignIns(db, id, keptDigest);
    await deleteAttempts(db, { subject: signInSubject(email) });
  });
}

export async function setPassword(
  storage: Storage,
  email: string,
  password: string,
): Promise<void> {
  await storePassword(storage, email, await hashPassword(password));
}

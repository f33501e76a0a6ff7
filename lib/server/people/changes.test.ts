import { expect } from "vitest";
import { readSecurity } from "@/lib/db/people/security";
import { personActor } from "@/lib/model/people/actor";
import { HOUR } from "@/lib/model/time/time";
import { servedAudit } from "@/lib/server/audit/list";
import { setDisabled } from "@/lib/server/auth/people";
import { audited } from "@/lib/server/core/audit/audited";
import { personWith } from "@/lib/server/core/sessions/credentials";
import {
  approveOldest,
  enrolled,
  holderOf,
  passwordSignIn,
  stored,
  test as base,
  tokenOf,
} from "@/testing/people";
import { approve, pendingChanges, reject } from "./changes";
import { openLink, redeemLink } from "./links";
import { invite, renewLink, setAccess, switchPerson } from "./people";
import { setSecurity } from "./security";
import { createToken } from "./tokens";

const password = "a password of their own";
const newAdmin = { email: "new@corp.example", role: "admin", scope: "all" } as const;

const test = base.extend<{ ruleOn: void }>({
  ruleOn: [
    async ({ admin, second }, use) => {
      await setSecurity(admin, { twoPersonRule: true });
      expect(await pendingChanges(second)).toEqual([]);
      await use();
    },
    { auto: true },
  ],
});

base(
  "the rule needs two admins who can sign in, and ends a link that one holds for another",
  async ({ parapet, admin }) => {
    const token = tokenOf(await invite(admin, newAdmin));
    await expect(setSecurity(admin, { twoPersonRule: true })).rejects.toThrow("needs two admins");

    await enrolled(parapet, "second", "admin");
    expect(await setSecurity(admin, { twoPersonRule: true })).toEqual({
      state: "done",
      link: null,
    });
    await expect(openLink(admin, token)).rejects.toThrow("revoked");
  },
);

test("every change to an admin or to security waits, and no other does", async ({
  parapet,
  admin,
  analyst,
}) => {
  const { id } = (await enrolled(parapet, "third", "admin")).actor;
  const former = (await enrolled(parapet, "former", "admin")).actor;
  await setDisabled(admin, former.email, true);
  const before = await stored(parapet, "third");

  const guarded = [
    await invite(admin, { ...newAdmin, scope: ["ACC-1048213"] }),
    await setAccess(admin, analyst.actor.id, { role: "admin" }),
    await setAccess(admin, id, { role: "viewer" }),
    await setAccess(admin, id, { scope: ["ACC-1048213"] }),
    await switchPerson(admin, id, "disable"),
    await switchPerson(admin, former.id, "enable"),
    await renewLink(admin, id),
    await setSecurity(admin, { twoPersonRule: false }),
    await setSecurity(admin, { secondStepAccount: "ACC-1048213" }),
  ];

  expect(guarded.map(({ state }) => state)).toEqual(Array(9).fill("waiting"));
  expect(await stored(parapet, "third")).toEqual(before);
  expect(await readSecurity(admin.db)).toEqual({
    twoPersonRule: true,
    passwordSignIn: true,
    secondStepAccount: null,
  });
  expect((await setAccess(admin, analyst.actor.id, { role: "responder" })).state).toBe("done");
  await expect(switchPerson(admin, id, "disable")).rejects.toThrow("has asked for this already");
});

test("only another admin approves, and only once", async ({ admin, second }) => {
  await setSecurity(admin, { twoPersonRule: false });
  const { id } = (await pendingChanges(admin))[0]!;
  await expect(approve(admin, id)).rejects.toThrow("Nobody approves their own change.");

  const race = await Promise.allSettled([approve(second, id), approve(second, id)]);

  expect(race.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
  expect((await readSecurity(admin.db)).twoPersonRule).toBe(false);
});

test("an admin's link needs the requester's half and the approver's", async ({
  parapet,
  admin,
  second,
}) => {
  await enrolled(parapet, "third", "admin");
  const token = tokenOf(await renewLink(admin, (await stored(parapet, "third")).id));
  await expect(redeemLink(admin, { token, password })).rejects.toThrow("waits for a second admin");

  const code = (await approveOldest(second)).code ?? "";

  expect(code).toMatch(/^\w{4}-\w{4}-\w{4}$/);
  await expect(redeemLink(admin, { token, password })).rejects.toThrow("code: is not the one");
  await expect(redeemLink(second, { token: code, code, password })).rejects.toThrow("This link");
  await redeemLink(admin, { token, password, code: code.toLowerCase() });
  expect(await holderOf(parapet, await passwordSignIn(parapet, "third", password))).toBe(
    "third@corp.example",
  );
});

test("taking over an analyst and then promoting them gives an admin no second self", async ({
  parapet,
  admin,
  second,
  analyst,
}) => {
  await setAccess(admin, analyst.actor.id, { role: "admin" });
  await redeemLink(admin, { token: tokenOf(await renewLink(admin, analyst.actor.id)), password });
  const session = await passwordSignIn(parapet, "analyst", password);
  const token = await createToken(admin, analyst.actor.email);

  await approveOldest(second);

  expect((await stored(parapet, "analyst")).role).toBe("admin");
  expect(await holderOf(parapet, session)).toBeUndefined();
  expect(await personWith(admin, "token", token)).toBeUndefined();
  await expect(passwordSignIn(parapet, "analyst", password)).rejects.toThrow("password is wrong");
});

test("admins never drop below two, however the requests are ordered", async ({
  parapet,
  admin,
  second,
}) => {
  await expect(switchPerson(admin, second.actor.id, "disable")).rejects.toThrow("needs two admins");
  const third = await enrolled(parapet, "third", "admin");
  await switchPerson(admin, third.actor.id, "disable");
  parapet.advance(10);
  await setAccess(admin, second.actor.id, { role: "viewer" });

  await approveOldest(second);
  await expect(approveOldest(second)).rejects.toThrow("and there would be one.");
});

test("a change is refused once its person has changed, or its requester is no admin", async ({
  parapet,
  admin,
  second,
  analyst,
}) => {
  await setAccess(admin, analyst.actor.id, { role: "admin" });
  await setAccess(admin, analyst.actor.id, { role: "viewer" });
  await expect(approveOldest(second)).rejects.toThrow("has changed meanwhile");
  await reject(second, (await pendingChanges(second))[0]!.id);

  await invite(await enrolled(parapet, "third", "admin"), newAdmin);
  await setDisabled(admin, "third@corp.example", true);
  await expect(approveOldest(second)).rejects.toThrow("may no longer manage people");
});

test("the audit log calls a person disabled only once a second admin has approved", async ({
  parapet,
  admin,
  second,
}) => {
  const { id } = (await enrolled(parapet, "third", "admin")).actor;
  const asRoute = {
    event: "person.disabled",
    actor: personActor(admin.actor.email),
    via: "browser",
  } as const;
  const ask = () =>
    audited(admin, asRoute, (note) => switchPerson({ ...admin, note }, id, "disable"));
  const records = async (q: string) => (await parapet.page(servedAudit, { q }, admin.actor)).items;

  await ask();
  await reject(second, (await pendingChanges(second))[0]!.id);

  expect(await records("")).toMatchObject([
    { event: "change.requested", actor: "admin@corp.example", target: "third@corp.example" },
  ]);

  await ask();
  await approveOldest(second);

  expect(await records("event:person.disabled")).toMatchObject([
    {
      actor: "second@corp.example",
      target: "third@corp.example",
      outcome: "succeeded",
      details: { requestedBy: "admin@corp.example" },
    },
  ]);
});

test("a change lapses after 24 hours, on the record", async ({ parapet, admin, second }) => {
  await invite(admin, newAdmin);
  const { id } = (await pendingChanges(admin))[0]!;
  parapet.advance(24 * HOUR);
  await expect(approve(second, id)).rejects.toThrow("has expired");

  await parapet.pass();
  expect(
    (await parapet.page(servedAudit, { q: "event:change.lapsed" }, admin.actor)).items,
  ).toMatchObject([
    {
      target: "new@corp.example",
      details: { title: "Invite new@corp.example as Admin (all accounts)" },
    },
  ]);
});

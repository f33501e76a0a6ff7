import { expect } from "vitest";
import { DAY } from "@/lib/model/time/time";
import { credentialKey, personWith } from "@/lib/server/core/sessions/credentials";
import { testPassword } from "@/testing/console";
import { holderOf, passwordSignIn, stored, test, tokenOf } from "@/testing/people";
import { openLink, redeemLink } from "./links";
import { invite, members, renewLink, setAccess, switchPerson, withdrawLink } from "./people";
import { replacePassword } from "./profile";
import { disableUnlessLastAdmin } from "./recovery";
import { dropToken, issueToken, ownTokens } from "./tokens";

const password = "a password of their own";
const newcomer = { email: "new@corp.example", role: "viewer", scope: "all" } as const;
const dead = "This link has been used or revoked";

test("an invitation sets a password once, even if it is used twice at once", async ({
  parapet,
  admin,
}) => {
  const token = tokenOf(await invite(admin, newcomer));
  expect(await openLink(admin, token)).toEqual({
    email: "new@corp.example",
    joined: false,
    needsCode: false,
  });

  const race = await Promise.allSettled([1, 2].map(() => redeemLink(admin, { token, password })));

  expect(race.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
  expect(await holderOf(parapet, await passwordSignIn(parapet, "new", password))).toBe(
    "new@corp.example",
  );
  await expect(invite(admin, newcomer)).rejects.toThrow("new@corp.example exists already.");
});

test("an invitation ends when it is renewed, withdrawn or three days old", async ({
  parapet,
  admin,
}) => {
  const first = tokenOf(await invite(admin, newcomer));
  const { id } = await stored(parapet, "new");
  const renewed = tokenOf(await renewLink(admin, id));
  await expect(openLink(admin, first)).rejects.toThrow(dead);
  await openLink(admin, renewed);

  parapet.advance(3 * DAY);
  await expect(openLink(admin, renewed)).rejects.toThrow(dead);

  const last = tokenOf(await renewLink(admin, id));
  await withdrawLink(admin, id);
  await expect(openLink(admin, last)).rejects.toThrow(dead);
  expect((await members(admin)).map(({ email }) => email)).toEqual(["admin@corp.example"]);
});

test("a reset ends the old password and its sign-ins, and disabling ends the link", async ({
  parapet,
  admin,
  analyst,
}) => {
  const before = await passwordSignIn(parapet, "analyst");
  const token = tokenOf(await renewLink(admin, analyst.actor.id));
  expect(await holderOf(parapet, before)).toBeUndefined();
  await expect(passwordSignIn(parapet, "analyst")).rejects.toThrow("password is wrong");

  await switchPerson(admin, analyst.actor.id, "disable");
  await switchPerson(admin, analyst.actor.id, "enable");
  await expect(redeemLink(admin, { token, password })).rejects.toThrow(dead);
});

test("a person is limited only to accounts that exist", async ({ parapet, admin, analyst }) => {
  const { id } = analyst.actor;
  await expect(setAccess(admin, id, { scope: ["ACC-0"] })).rejects.toThrow(
    'scope: names an unknown account, "ACC-0"',
  );
  await setAccess(admin, id, { role: "responder", scope: ["ACC-1048213"] });
  expect(await stored(parapet, "analyst")).toMatchObject({
    role: "responder",
    scope: ["ACC-1048213"],
  });
});

test("the last admin stays, and one who is only invited or is limited is no stand-in", async ({
  admin,
  second,
}) => {
  await invite(admin, { ...newcomer, role: "admin" });
  await setAccess(admin, second.actor.id, { scope: ["ACC-1048213"] });
  const { id, email } = admin.actor;

  for (const attempt of [
    () => setAccess(admin, id, { role: "responder" }),
    () => setAccess(admin, id, { scope: ["ACC-1048213"] }),
    () => switchPerson(admin, id, "disable"),
    () => renewLink(admin, id),
  ]) {
    await expect(attempt()).rejects.toThrow("That would leave no admins");
  }
  await expect(disableUnlessLastAdmin(admin, email)).rejects.toThrow("is the last admin");
});

test.for(["each other", "themselves"])(
  "of two admins who disable %s at once, one is left",
  async (whom, { admin, second }) => {
    const [first, other] = whom === "themselves" ? [admin, second] : [second, admin];
    await Promise.allSettled([
      switchPerson(admin, first.actor.id, "disable"),
      switchPerson(second, other.actor.id, "disable"),
    ]);
    expect((await members(admin)).map(({ disabled }) => disabled).sort()).toEqual([false, true]);
  },
);

test("changing one's password keeps only this sign-in, and guessing the old one is limited", async ({
  parapet,
  analyst,
}) => {
  const [here, elsewhere] = [
    await passwordSignIn(parapet, "analyst"),
    await passwordSignIn(parapet, "analyst"),
  ];
  const me = {
    ...analyst,
    session: credentialKey("session", "session" in here ? here.session : ""),
  };
  const guess = () => replacePassword(me, { current: "a guess", password });
  for (let count = 0; count < 5; count++)
    await expect(guess()).rejects.toThrow("current: is not your password");
  await expect(guess()).rejects.toThrow("The limit is 5 wrong passwords in 15 minutes.");

  parapet.advance(15 * 60_000);
  await replacePassword(me, { current: testPassword, password });

  expect([await holderOf(parapet, here), await holderOf(parapet, elsewhere)]).toEqual([
    "analyst@corp.example",
    undefined,
  ]);
});

test("a token ends at its expiry or when its owner, and nobody else, revokes it", async ({
  parapet,
  admin,
  analyst,
}) => {
  const works = async (token: string) => Boolean(await personWith(admin, "token", token));
  const unlimited = { readOnly: false, accounts: "all" } as const;
  const brief = await issueToken(analyst, { name: "Brief", days: 1, ...unlimited });
  const long = await issueToken(analyst, { name: "Long", days: 30, ...unlimited });
  parapet.advance(DAY);
  expect([await works(brief), await works(long)]).toEqual([false, true]);

  const tokens = await ownTokens(analyst);
  expect(tokens).toMatchObject([{ name: "Long" }]);
  await expect(dropToken(admin, tokens[0]!.id, "own")).rejects.toThrow("You have no such token.");
  await dropToken(analyst, tokens[0]!.id, "own");
  expect(await works(long)).toBe(false);
});

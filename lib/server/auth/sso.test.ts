import { expect } from "vitest";
import { DAY } from "@/lib/model/time/time";
import { credentialKey } from "@/lib/server/core/sessions/credentials";
import { readSettings } from "@/lib/server/core/settings";
import { openLink } from "@/lib/server/people/links";
import { invite, switchPerson } from "@/lib/server/people/people";
import { overrideSecurity } from "@/lib/server/people/recovery";
import { setSecurity } from "@/lib/server/people/security";
import type { InProcess } from "@/testing/in-process";
import { holderOf, passwordSignIn, test as base, tokenOf } from "@/testing/people";
import { signInWithSso } from "./sso";

const oidc = {
  PARAPET_OIDC_ISSUER: "http://localhost/issuer",
  PARAPET_OIDC_CLIENT_ID: "parapet",
  PARAPET_OIDC_CLIENT_SECRET: "secret",
};
const test = base.extend<{ env: Record<string, string> }>({ env: oidc });

const arriveWith = ({ services }: InProcess, claims: object) =>
  signInWithSso(services, { iss: oidc.PARAPET_OIDC_ISSUER, sub: "1", ...claims }, "203.0.113.5");

const arrive = (parapet: InProcess, email: string, verified: unknown = true) =>
  arriveWith(parapet, { sub: email, email, email_verified: verified });

test("only a verified address of someone invited and enabled gets in", async ({
  parapet,
  admin,
  analyst,
}) => {
  const viewer = { role: "viewer", scope: "all" } as const;
  await invite(admin, { ...viewer, email: "late@corp.example" });
  parapet.advance(3 * DAY);
  const token = tokenOf(await invite(admin, { ...viewer, email: "kiosk@corp.example" }));
  await switchPerson(admin, analyst.actor.id, "disable");

  for (const verified of [false, "true", 1, null])
    expect(await arrive(parapet, "admin@corp.example", verified)).toEqual({
      refusal: "unverified",
    });
  expect(await arrive(parapet, "\u212Aiosk@corp.example")).toEqual({ refusal: "unverified" });
  expect(await arrive(parapet, "stranger@corp.example")).toEqual({ refusal: "notInvited" });
  expect(await arrive(parapet, "late@corp.example")).toEqual({ refusal: "notInvited" });
  expect(await arrive(parapet, "analyst@corp.example")).toEqual({ refusal: "disabled" });
  expect(await holderOf(parapet, await arrive(parapet, "Kiosk@Corp.example"))).toBe(
    "kiosk@corp.example",
  );
  await expect(openLink(admin, token)).rejects.toThrow("has been used");
});

test("Entra ID's xms_edov stands in for email_verified, but never overrules it", async ({
  parapet,
  admin,
}) => {
  const { email } = admin.actor;

  for (const claims of [{}, { xms_edov: false }, { xms_edov: true, email_verified: false }])
    expect(await arriveWith(parapet, { email, ...claims })).toEqual({ refusal: "unverified" });
  expect(await holderOf(parapet, await arriveWith(parapet, { email, xms_edov: true }))).toBe(
    "admin@corp.example",
  );
});

test("an address links a person once, and then only an admin's reset links another account", async ({
  parapet,
  admin,
  analyst,
}) => {
  const vouched = { email: "analyst@corp.example", email_verified: true };
  const holder = async (claims: object) => holderOf(parapet, await arriveWith(parapet, claims));
  const first = await arriveWith(parapet, vouched);

  for (const other of [{ sub: "2" }, { iss: "https://other.example" }])
    expect(await arriveWith(parapet, { ...vouched, ...other })).toEqual({
      refusal: "otherAccount",
    });
  expect(await holder({ ...vouched, email: "admin@corp.example" })).toBe("analyst@corp.example");
  expect(await holder({})).toBe("analyst@corp.example");

  await switchPerson(admin, analyst.actor.id, "unlink");

  expect(await holderOf(parapet, first)).toBeUndefined();
  expect(await arriveWith(parapet, {})).toEqual({ refusal: "unverified" });
  expect(await holder({ ...vouched, sub: "2" })).toBe("analyst@corp.example");
  expect(await arriveWith(parapet, vouched)).toEqual({ refusal: "otherAccount" });
  await switchPerson(admin, analyst.actor.id, "disable");
  expect(await arriveWith(parapet, { sub: "2" })).toEqual({ refusal: "disabled" });
});

test("passwords are switched off only from a single sign-on, which signs out those who used one", async ({
  parapet,
  admin,
}) => {
  const byPassword = await passwordSignIn(parapet, "admin");
  const bySso = await arrive(parapet, "admin@corp.example");
  const switchOff = (outcome: object) => {
    const session = credentialKey("session", "session" in outcome ? String(outcome.session) : "");
    return setSecurity({ ...admin, session }, { passwordSignIn: false });
  };
  await expect(switchOff(byPassword)).rejects.toThrow("Sign in through single sign-on first");

  await switchOff(bySso);

  expect([await holderOf(parapet, byPassword), await holderOf(parapet, bySso)]).toEqual([
    undefined,
    "admin@corp.example",
  ]);
  await expect(passwordSignIn(parapet, "admin")).rejects.toThrow(
    "Password sign-in is switched off.",
  );
  await overrideSecurity(admin, { passwordSignIn: true });
  expect(await passwordSignIn(parapet, "admin")).toHaveProperty("session");
});

base("without single sign-on, passwords stay on", async ({ admin }) => {
  await expect(setSecurity(admin, { passwordSignIn: false })).rejects.toThrow(
    "nobody could sign in",
  );
});

base("its three settings go together, and the issuer is HTTPS", () => {
  expect(() => readSettings({ ...oidc, PARAPET_OIDC_CLIENT_SECRET: "" })).toThrow(
    "PARAPET_OIDC_CLIENT_SECRET: is required, because PARAPET_OIDC_ISSUER is set",
  );
  expect(() => readSettings({ ...oidc, PARAPET_OIDC_ISSUER: "http://id.example" })).toThrow(
    "PARAPET_OIDC_ISSUER: must start with https://",
  );
});

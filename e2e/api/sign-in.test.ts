import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { hashPassword } from "@/lib/server/auth/passwords";
import { readSettings } from "@/lib/server/core/settings";
import { closeServices, openServices } from "@/lib/server/start/services";
import { apiClient, postAuthForm, signIn } from "@/testing/api-client";
import { runCommand } from "@/testing/command";
import { startConsole, testPassword, type RunningConsole } from "@/testing/console";
import { administer } from "@/testing/storage";

let parapet: RunningConsole;

beforeAll(async () => {
  parapet = await startConsole({
    env: { PARAPET_TRUST_PROXY: "1" },
    passwordHash: await hashPassword(testPassword),
  });
});
afterAll(() => parapet.stop());

const statusWith = async (cookie: string) =>
  (await apiClient(parapet)("/me", { headers: { cookie } })).status;
const from = (address: string) => ({ "x-forwarded-for": address });

test("signing in sets a cookie that scripts cannot read, and signing out ends it for good", async () => {
  const { cookie, setCookie } = await signIn(parapet.url, " Analyst@Corp.example", testPassword);
  expect(setCookie).toMatch(
    /^parapet\.session=[\w-]{43}; Path=\/; Expires=.*; HttpOnly; SameSite=Lax$/,
  );
  expect((await apiClient(parapet)("/me", { headers: { cookie } })).json).toMatchObject({
    email: "analyst@corp.example",
    role: "analyst",
  });

  await postAuthForm(parapet.url, "signout", {}, { cookie });

  expect(await statusWith(cookie)).toBe(401);
});

test("a wrong password and an unknown person get the same answer", async () => {
  const refusal = {
    status: 401,
    cookie: "",
    json: { detail: "The email or the password is wrong." },
  };
  expect(await signIn(parapet.url, "viewer@corp.example", "wrong")).toMatchObject(refusal);
  expect(await signIn(parapet.url, "nobody@corp.example", testPassword)).toMatchObject(refusal);
});

test("a form from another origin, or without its token, signs nobody in", async () => {
  const form = { email: "admin@corp.example", password: testPassword };
  const refused = { status: 403, cookie: "" };
  expect(
    await signIn(parapet.url, form.email, form.password, { origin: "https://elsewhere.example" }),
  ).toMatchObject(refused);
  expect(
    await postAuthForm(parapet.url, "callback/credentials", { ...form, csrfToken: "guess" }),
  ).toMatchObject(refused);
});

test("`serve` has no one-click sign-in", async () => {
  expect(await postAuthForm(parapet.url, "callback/demo", { role: "admin" })).toMatchObject({
    status: 404,
    cookie: "",
  });
});

test("ten failures stop one address, even in a burst, and do not lock the person out", async () => {
  const email = "helpdesk@corp.example";
  // Only the last entry is the trusted proxy's. The caller wrote the one before it.
  const burst = Array.from({ length: 14 }, (_, n) =>
    signIn(parapet.url, email, "wrong", from(`198.51.100.${n}, 203.0.113.1`)),
  );
  const statuses = (await Promise.all(burst)).map(({ status }) => status);

  expect(statuses.filter((status) => status === 401)).toHaveLength(10);
  expect(await signIn(parapet.url, email, testPassword, from("203.0.113.1"))).toMatchObject({
    status: 429,
    json: { detail: "The limit is 10 failed sign-ins in 15 minutes. Try again in 15 minutes." },
  });
  expect((await signIn(parapet.url, email, testPassword, from("203.0.113.2"))).status).toBe(200);
});

test("a new password ends sign-ins, and disabling ends tokens too", async () => {
  const email = "leaver@corp.example";
  const token = await parapet.enrol(email, "analyst");
  const first = await signIn(parapet.url, email, testPassword);

  await runCommand(
    ["user", "password", email, "--password-stdin"],
    parapet.place,
    "another long password\n",
  );
  expect(await statusWith(first.cookie)).toBe(401);
  const second = await signIn(parapet.url, email, "another long password");
  expect(await statusWith(second.cookie)).toBe(200);

  await runCommand(["user", "disable", email], parapet.place);
  expect(await statusWith(second.cookie)).toBe(401);
  expect((await apiClient(parapet, token)("/me")).status).toBe(401);
  expect((await signIn(parapet.url, email, "another long password")).status).toBe(401);
});

test("no password, token or key is stored or logged as it is", async () => {
  const { cookie } = await signIn(parapet.url, "admin@corp.example", testPassword);
  await signIn(parapet.url, "typed-in-the@wrong-field", "x");
  const services = await openServices(readSettings(parapet.place.env));
  onTestFinished(() => closeServices(services));
  const tables = await services.db.introspection.getTables();
  const own = tables.filter(({ schema = "public" }) => schema === "public");
  const rows = await Promise.all(
    own.map(({ name }) =>
      services.db
        .selectFrom(name as "people")
        .selectAll()
        .execute(),
    ),
  );

  const everything = JSON.stringify(rows) + parapet.output();
  expect(everything).toContain("admin@corp.example");
  const { apiKey, accessPassword } = parapet.accounts[0];
  for (const secret of [
    testPassword,
    parapet.tokens.admin,
    cookie.split("=")[1],
    apiKey,
    accessPassword,
    "wrong-field",
  ]) {
    expect(everything).not.toContain(secret);
  }
});

test("a first start prints a link that makes one admin, once", async () => {
  const fresh = await startConsole({ people: false });
  onTestFinished(fresh.stop);
  const token = new RegExp(`${fresh.url}/setup#(\\S+)`).exec(fresh.output())?.[1];
  const setUp = async (body: object) =>
    (await apiClient(fresh)("/setup", { body: { token, password: testPassword, ...body } })).status;

  expect(await setUp({ email: "a@corp.example", token: "guess" })).toBe(403);
  expect(await setUp({ email: "a@corp.example", password: "short" })).toBe(400);
  const race = await Promise.all([
    setUp({ email: "a@corp.example" }),
    setUp({ email: "b@corp.example" }),
  ]);
  expect(race.sort()).toEqual([201, 403]);

  await fresh.restart("SIGTERM");
  expect(fresh.output()).not.toContain("/setup#");
});

test("behind an HTTPS address the cookie is secure, and only that origin may write", async () => {
  const proxied = await startConsole({ env: { PARAPET_URL: "https://parapet.example" } });
  onTestFinished(proxied.stop);
  const { cookie, setCookie } = await signIn(
    proxied.url,
    "admin@corp.example",
    testPassword,
    from("203.0.113.9"),
  );
  const syncFrom = async (origin: string) =>
    (await apiClient(proxied)("/sync", { method: "POST", headers: { cookie, origin } })).status;

  expect(setCookie).toMatch(/^__Host-parapet\.session=.*; Secure/);
  expect([await syncFrom("https://parapet.example"), await syncFrom(proxied.url)]).toEqual([
    202, 403,
  ]);
  // No proxy is trusted here, so the caller's own claim counts for nothing.
  const audit = await apiClient(proxied, proxied.tokens.admin)("/audit?q=event:person.signedIn");
  expect(audit.json.items).toMatchObject([{ address: "127.0.0.1" }]);
});

if (process.env.TEST_DATABASE_URL) {
  test("a database outage is a 503, and signs nobody out", async () => {
    const { cookie } = await signIn(parapet.url, "viewer@corp.example", testPassword);

    await administer(`alter database ${parapet.database} allow_connections false`);
    await administer(
      `select pg_terminate_backend(pid, 5000) from pg_stat_activity where datname = '${parapet.database}'`,
    );
    expect(await statusWith(cookie)).toBe(503);

    await administer(`alter database ${parapet.database} allow_connections true`);
    expect(await statusWith(cookie)).toBe(200);
  });
}

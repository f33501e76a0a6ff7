// Walks every declared route, so that one added later is covered without anyone remembering to.
import { readdirSync } from "node:fs";
import { parse } from "csv-parse/sync";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { listCves, listFleetCves } from "@/lib/api/patches/patches";
import { apiRoot, urlOf, type Route } from "@/lib/api/route";
import { routes } from "@/lib/api/routes";
import { can, roles } from "@/lib/model/people/people";
import { apiClient, signIn } from "@/testing/api-client";
import { startConsole, testPassword, type RunningConsole } from "@/testing/console";
import { startMailServer, type MailServer } from "@/testing/mail-server";
import { writes } from "@/testing/operations";
import { recordsIn, type Records } from "./records";

let parapet: RunningConsole;
let smtp: MailServer;
let records: Records;
let limitedPerson: string;
let readOnlyToken: string;
let limitedToken: string;
let cookie: string;
let firstAudit: { outcome: string }[];

beforeAll(async () => {
  // It takes no mail, so that no report is audited as mailed in the middle of another test.
  smtp = await startMailServer();
  smtp.faults.set("greeting", 421);
  parapet = await startConsole({ secondAccount: true, env: smtp.env });
  records = await recordsIn(parapet);
  limitedPerson = await parapet.enrol("outsider@corp.example", "admin", [
    parapet.accounts[1].accountId,
  ]);
  ({ cookie } = await signIn(parapet.url, "admin@corp.example", testPassword));
  const tokenWith = async (limits: object) =>
    (
      await apiClient(parapet)("/me/tokens", {
        body: { name: "Narrow", days: 1, ...limits },
        headers: { cookie, origin: parapet.url },
      })
    ).json.token;
  readOnlyToken = await tokenWith({ readOnly: true });
  limitedToken = await tokenWith({ accounts: [parapet.accounts[1].accountId] });
  firstAudit = (await oldestAudit()).filter(({ outcome }) => outcome !== "unknown");
});
afterAll(() => Promise.all([parapet.stop(), smtp.close()]));

async function oldestAudit(): Promise<typeof firstAudit> {
  const admin = apiClient(parapet, parapet.tokens.admin);
  return (await admin("/audit?sort=timestamp&limit=500")).json.items;
}

function call(route: Route, token?: string, { query = {}, headers = {} } = {}) {
  const input = records.inputFor(route);
  const path = urlOf(route, { params: input.params, query: { ...input.query, ...query } }).slice(
    apiRoot.length,
  );
  return apiClient(parapet, token)(path, { method: route.method, body: input.body, headers });
}

/** The helpdesk's come first, because its transactions end within minutes. */
const guarded = [...routes.values()]
  .filter(({ permission }) => permission !== "public")
  .sort((one, other) => Number(other.path.includes("/mfa/")) - Number(one.path.includes("/mfa/")));

/** Written out, so that a route cannot open itself to read-only tokens unnoticed. */
const postsThatRead = [
  "/account-profiles/contacts",
  "/accounts/{account}/mfa/grants/check",
  "/accounts/{account}/mfa/policy",
  "/blocked-addresses/preview",
  "/devices/impact",
  "/devices/match",
  "/devices/scans",
  "/indicators/extract",
  "/indicators/sweep",
  "/reports/send/preview",
  "/rules/open-matches",
  "/rules/preview",
  "/schedules/preview",
];
const getsThatAct = ["/accounts/{account}/installer"];
/** Here they do not exist, even for an admin. The demo's own test sees them answer. */
const onlyInDemo = ["/demo/attack"];

describe.for(guarded)("$method $path", (route) => {
  const { permission } = route;

  test("refuses strangers", async () => {
    const forgedCookie = { headers: { cookie: "parapet.session=guess", origin: parapet.url } };
    for (const response of [
      await call(route),
      await call(route, "guess"),
      await call(route, undefined, forgedCookie),
    ]) {
      expect(response.headers.get("content-type")).toBe("application/problem+json");
      expect(response).toMatchObject({
        status: 401,
        json: { status: 401, title: "Not signed in" },
      });
    }
  });

  const lacking = roles.filter(
    (role) =>
      permission !== "signedIn" &&
      permission !== "public" &&
      !can({ role, scope: "all" }, permission),
  );
  test.for(lacking)("refuses the role %s", async (role) => {
    expect((await call(route, parapet.tokens[role])).status).toBe(403);
  });

  const reads =
    route.method === "GET" ? !getsThatAct.includes(route.path) : postsThatRead.includes(route.path);
  test(`${reads ? "answers" : "refuses"} an admin's read-only token`, async () => {
    expect((await call(route, readOnlyToken)).status).toBe(reads ? 200 : 403);
  });

  test("tells a person or a token limited to another account nothing, and does nothing for them", async () => {
    await records.allSent();
    await parapet.upstream.clearCalls();
    for (const outsider of [limitedPerson, limitedToken]) {
      const response = await call(route, outsider);

      if (records.namesAccount(route)) expect([403, 404]).toContain(response.status);
      else
        for (const marker of records.markers)
          expect(response.bytes.toString()).not.toContain(marker);
      if (route.query && "account" in route.query.shape) {
        expect((await call(route, outsider, { query: { account: records.account } })).status).toBe(
          404,
        );
      }
      if (route.list) {
        for (const query of [{ format: "csv" }, { format: "ids" }, { facets: "true" }]) {
          const text = (await call(route, outsider, { query })).bytes.toString();
          for (const marker of records.markers) expect(text).not.toContain(marker);
        }
        const query = { q: "account:north*" };
        // The list of one record is not found, before its search is read.
        expect((await call(route, outsider, { query })).json).toMatchObject(
          records.namesAccount(route) ? { status: 404 } : { status: 400, field: "q" },
        );
      }
    }
    await records.allSent();
    expect(await writes(parapet)).toEqual([]);
  });

  if (route.list) {
    test("is searched, counted and exported by account", async () => {
      const read = (query: object) => call(route, parapet.tokens.admin, { query });
      await expect
        .poll(async () => (await read({ q: "account:northmill" })).json.total)
        .toBeGreaterThan(0);

      // A row of /cves spans accounts, so /patches/by-cve counts them.
      const counter = route === listFleetCves ? listCves : route;
      const query = { facets: "account" };
      const { facets } = (await call(counter, parapet.tokens.admin, { query })).json;
      expect(facets.account).toContainEqual(expect.objectContaining({ value: "Northmill" }));
      const others = (await read({ q: "-account:northmill", format: "ids" })).json.items;
      expect(others).not.toContainEqual(expect.objectContaining({ account: records.account }));
      const file = await read({ q: `account:${records.account}`, format: "csv" });
      const lastColumn = parse(file.bytes, { bom: true }).map((row) => row.at(-1));
      expect([...new Set(lastColumn)]).toEqual(["accountName", "Northmill"]);
    });
  }

  if (route.method !== "GET") {
    test("refuses the cookie from another origin, or from none", async () => {
      for (const origin of [{ origin: "https://elsewhere.example" }, { origin: "null" }, {}]) {
        expect((await call(route, undefined, { headers: { cookie, ...origin } })).status).toBe(403);
      }
    });
  }

  if (route.browserOnly) {
    test("refuses an admin's API token", async () => {
      expect((await call(route, parapet.tokens.admin)).status).toBe(403);
    });
  }

  // Without this, the refusals above could be for any reason.
  test("answers an admin, with no secret, and audits it if it writes", async () => {
    const response = await call(route, undefined, { headers: { cookie, origin: parapet.url } });

    const exists = !onlyInDemo.includes(route.path);
    expect(response.status).toBe(exists ? (route.status ?? 200) : 404);
    for (const { apiKey, accessPassword } of parapet.accounts) {
      expect(response.bytes.toString()).not.toMatch(
        new RegExp(`${apiKey}|${accessPassword}|${testPassword}`),
      );
    }
    if (route.audit) {
      // An approval is followed by the record of the change that it applied.
      const q = route.audit === "change.approved" ? "-event:person.invited" : "";
      const { json } = await apiClient(parapet, parapet.tokens.admin)(`/audit?limit=1&q=${q}`);
      const outcome = exists ? "succeeded" : "refused";
      expect(json.items).toMatchObject([
        { event: route.audit, actor: "admin@corp.example", via: "browser", outcome },
      ]);
    }
  });
});

test("once every route has been called, the audit still holds all that it did, unchanged", async () => {
  expect(firstAudit.length).toBeGreaterThan(10);
  expect(await oldestAudit()).toEqual(expect.arrayContaining(firstAudit));
});

test("the only routes that are open to strangers are those behind a one-time link", () => {
  expect(
    [...routes.values()]
      .filter((route) => !guarded.includes(route))
      .map(({ path }) => path)
      .sort(),
  ).toEqual(["/forgot-token/open", "/forgot-token/redeem", "/join/open", "/join/redeem", "/setup"]);
});

test("the route files and the declarations are the same set, each at its own path", async () => {
  const folder = new URL("../../app/api/v1/", import.meta.url);
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((file) =>
    file.endsWith(".ts"),
  );
  const served = new Map<string, unknown>();
  for (const file of files) {
    const path = `/${file.replace("/route.ts", "").replace(/\[(\w+)\]/g, "{$1}")}`;
    const handlers: Record<string, { route?: Route }> = await import(`${folder.pathname}${file}`);
    for (const [method, { route }] of Object.entries(handlers))
      served.set(`${method} ${path}`, route);
  }

  expect(served).toEqual(
    new Map([...routes.values()].map((route) => [`${route.method} ${route.path}`, route])),
  );
});

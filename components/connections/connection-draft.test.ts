import { expect, test } from "vitest";
import type { Connection, Diagnosis, CheckResult } from "@/lib/model/connections/connection";
import { changeOf, changeSchema, draftOf, verdictOn } from "./connection-draft";

const own = { id: "ACC-1", name: "Mill", managed: false, enabled: true, mfaResourceId: null };
const stored: Connection = {
  id: "c",
  name: "Mill",
  url: "https://api.example",
  dialect: "generic",
  accountId: "ACC-1",
  endpointPath: "standard",
  fromEnvironment: false,
  provider: false,
  trouble: null,
  accounts: [{ ...own, incidents: true, endpoint: false }],
};

const failing = (check: CheckResult["check"], cause: CheckResult["cause"]): Diagnosis => ({
  findings: [{ check, result: "failed", cause, detail: "" }],
  dialect: "generic",
  endpointPath: "standard",
  managedAccounts: null,
});

test("only the secrets that were typed are sent", () => {
  expect(changeOf({ ...draftOf(stored), apiKey: "new" })).toEqual({
    name: "Mill",
    url: "https://api.example",
    dialect: "generic",
    endpointPath: "standard",
    apiKey: "new",
  });
});

test("another spelling of the address needs no secrets, and another host needs all three", () => {
  const issuesAt = (url: string) =>
    changeSchema(stored).safeParse(changeOf({ ...draftOf(stored), accessId: "id", url })).error
      ?.issues;
  expect(issuesAt(" https://api.example/rest/ ")).toBeUndefined();
  expect(issuesAt("https://other.example")).toMatchObject([
    { path: ["accessPassword"], message: "must be entered again for a new address" },
    { path: ["apiKey"], message: "must be entered again for a new address" },
  ]);
});

test("an unlicensed service is offered to be switched off, unless it is off or has no switch", () => {
  const endpoint = failing("endpoint", "notLicensed");
  expect(verdictOn(endpoint)).toEqual({ unlicensed: ["endpoint"], fails: false });
  expect(verdictOn(endpoint, stored)).toEqual({ unlicensed: [], fails: false });
  expect(verdictOn(failing("mfa", "notLicensed"))).toEqual({ unlicensed: [], fails: true });
  expect(verdictOn(failing("endpoint", "proxyPage"))).toEqual({ unlicensed: [], fails: true });
});

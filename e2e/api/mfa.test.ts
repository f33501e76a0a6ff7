import { expect, test } from "vitest";
import { connect } from "@/lib/db/engine/database";
import { DATABASE_FILE } from "@/lib/server/core/storage";
import { apiClient } from "@/testing/api-client";
import { startConsole, type RunningConsole } from "@/testing/console";
import { referenceOn } from "@/testing/mfa";
import { storedRows } from "@/testing/stored-rows";

async function everythingStored({ place: { env } }: RunningConsole) {
  const db = connect(
    env.DATABASE_URL
      ? { url: env.DATABASE_URL }
      : { file: `${env.PARAPET_DATA_DIR}/${DATABASE_FILE}` },
  );
  const rows = await storedRows(db);
  await db.destroy();
  return JSON.stringify(rows);
}

test("every attempt is audited, and no password, code, reference or link reaches the database or the log", async ({
  onTestFinished,
}) => {
  const env = { PARAPET_LOG_LEVEL: "debug", PARAPET_LINK_URL: "https://help.corp.example" };
  const parapet = await startConsole({ env });
  onTestFinished(() => parapet.stop());
  const { upstream } = parapet;
  const helpdesk = apiClient(parapet, parapet.tokens.helpdesk);
  const post = async (path: string, body: object) =>
    (await helpdesk(`/accounts/ACC-1048213/mfa/${path}`, { body })).json;
  const [login, password, wrong, otp] = ["caller", "Tr0ub4dor-right", "Tr0ub4dor-wrong", "048151"];
  await upstream.addMfaUser({ username: login, password });
  await upstream.fixOtp(login, otp);

  expect(await post("policy", { login: password })).toMatchObject({ allowed: false });
  expect(await post("otp", { login, password: wrong, otp })).toMatchObject({
    state: "denied",
    code: "201005001",
  });
  expect(await post("otp", { login, password, otp })).toEqual({ state: "authorized" });
  const { id: transactionId, qr } = await post("transactions", { login, password, type: "qrcode" });
  const code = await upstream.scanQr(qr);
  expect(await post("qrcode", { login, transactionId, code })).toEqual({ state: "authorized" });
  const check = await post("caller-checks", { login: "passwordless" });
  const reference = await referenceOn(upstream, "passwordless");
  await post(`caller-checks/${check.id}/reference`, { reference });
  const grant = await post("grants", {
    login,
    hours: 2,
    reason: "Lost",
    identityCheck: "manager",
    acknowledge: true,
  });
  const verificationCode = await upstream.verificationCode(login, grant.activationCode, 2);
  const { link } = await post(`grants/${grant.id}/verify`, { verificationCode });
  const [page, token] = link.split("#");
  const whileOpen = await everythingStored(parapet);

  expect(page).toBe("https://help.corp.example/forgot-token");
  expect((await apiClient(parapet, token)("/me")).status).toBe(401);
  const redeemed = await apiClient(parapet)("/forgot-token/redeem", { body: { token, password } });
  expect(redeemed.json).toMatchObject({ state: "authorized" });
  expect(redeemed.headers.getSetCookie()).toEqual([]);

  const kept = whileOpen + (await everythingStored(parapet)) + parapet.output();
  expect(kept).toContain(grant.id);
  for (const secret of [password, wrong, token, qr, reference, reference.replace("-", "")]) {
    expect(kept.toLowerCase()).not.toContain(secret.toLowerCase());
  }
  for (const digits of [otp, code, grant.activationCode, verificationCode]) {
    // By themselves: a time or an id may hold any six digits by chance.
    expect(kept).not.toMatch(new RegExp(`(?<![\\da-f])${digits}(?![\\da-f])`));
  }
  const { json } = await apiClient(
    parapet,
    parapet.tokens.admin,
  )("/audit?sort=timestamp&q=target:caller");
  expect(
    json.items.map(({ event, outcome }: Record<string, string>) => `${event} ${outcome}`),
  ).toEqual([
    "mfa.tested refused",
    "mfa.tested succeeded",
    "mfa.started succeeded",
    "mfa.tested succeeded",
    "grant.started succeeded",
    "grant.verified succeeded",
    "grant.linkUsed succeeded",
  ]);
});

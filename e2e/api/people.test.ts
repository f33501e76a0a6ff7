import { afterAll, beforeAll, expect, test } from "vitest";
import { apiClient, browserClient, signIn } from "@/testing/api-client";
import { runCommand } from "@/testing/command";
import { startConsole, testPassword, type RunningConsole } from "@/testing/console";

let parapet: RunningConsole;
let admin: Awaited<ReturnType<typeof browserClient>>;

beforeAll(async () => {
  parapet = await startConsole();
  admin = await browserClient(parapet, "admin@corp.example", testPassword);
});
afterAll(() => parapet.stop());

test("a disabled person's cookie and tokens stop at the next request, and stay stopped", async () => {
  const email = "analyst@corp.example";
  const browser = await browserClient(parapet, email, testPassword);
  const { token } = (await browser("/me/tokens", { body: { name: "Script", days: 30 } })).json;
  const callers = [browser, apiClient(parapet, token), apiClient(parapet, parapet.tokens.analyst)];
  const statuses = () =>
    Promise.all(callers.map(async (call) => (await call("/incidents")).status));
  const { id } = (await admin("/people")).json.items.find(
    (one: { email: string }) => one.email === email,
  );
  expect(await statuses()).toEqual([200, 200, 200]);

  await admin(`/people/${id}/disable`, { method: "POST" });
  expect(await statuses()).toEqual([401, 401, 401]);
  expect((await signIn(parapet.url, email, testPassword)).status).toBe(401);

  await admin(`/people/${id}/enable`, { method: "POST" });
  expect(await statuses()).toEqual([401, 401, 401]);
  expect((await signIn(parapet.url, email, testPassword)).status).toBe(200);
});

test("the audit log names who was invited, and holds neither link nor password", async () => {
  const { link } = (await admin("/people", { body: { email: "new@corp.example", role: "viewer" } }))
    .json;
  const token = link.split("#")[1];
  await apiClient(parapet)("/join/redeem", { body: { token, password: testPassword } });

  const audit = await admin("/audit?q=target:new@corp.example");
  expect(audit.json.items).toMatchObject([
    { event: "person.linkUsed", outcome: "succeeded" },
    { event: "person.invited", actor: "admin@corp.example" },
  ]);
  for (const secret of [token, testPassword])
    expect(audit.bytes.toString() + parapet.output()).not.toContain(secret);
});

test("the command line is the way back in, past the two-person rule, and is audited", async () => {
  await parapet.enrol("second@corp.example", "admin");
  await admin("/security", {
    method: "PATCH",
    body: { twoPersonRule: true, secondStepAccount: "ACC-1048213" },
  });
  expect(await signIn(parapet.url, "viewer@corp.example", testPassword)).toMatchObject({
    status: 202,
    cookie: "",
  });

  await runCommand(["sign-in", "reset"], parapet.place);
  await runCommand(["two-person-rule", "off"], parapet.place);

  expect((await signIn(parapet.url, "viewer@corp.example", testPassword)).status).toBe(200);
  expect((await admin("/security")).json).toMatchObject({
    twoPersonRule: false,
    secondStepAccount: null,
  });
  expect((await admin("/audit?q=event:security.changed")).json.items).toMatchObject([
    { via: "command", details: { title: "Switch off the two-person rule" } },
    {
      via: "command",
      details: { title: "Switch on password sign-in. Switch off the second step" },
    },
    { via: "browser" },
  ]);
});

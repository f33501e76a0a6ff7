import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { apiClient } from "@/testing/api-client";
import { runCommand } from "@/testing/command";
import { startConsole } from "@/testing/console";
import { startMailServer } from "@/testing/mail-server";
import { freshStorage } from "@/testing/storage";

/** Loopback, in a spelling that Parapet treats as another machine. */
const MAPPED = "::ffff:127.0.0.1";

test("`doctor` signs in to the mail server over STARTTLS, and says what is wrong", async () => {
  const command = `req -x509 -newkey rsa:2048 -nodes -subj /CN=mail -addext subjectAltName=IP:${MAPPED} -keyout -`;
  const pem = execFileSync("openssl", command.split(" "), { stdio: "pipe" });
  const smtp = await startMailServer({
    key: pem,
    cert: pem,
    disabledCommands: [],
    allowInsecureAuth: false,
    onAuth: ({ password }, _session, done) => done(null, { user: password === "right" }),
  });
  const { folder, env, remove } = await freshStorage();
  onTestFinished(() => smtp.close().then(remove));
  const NODE_EXTRA_CA_CERTS = join(folder, "authority.pem");
  writeFileSync(NODE_EXTRA_CA_CERTS, pem);
  const doctor = async (password: string) => {
    const PARAPET_SMTP_URL = `smtp://desk:${password}@[${MAPPED}]:${smtp.port}`;
    const all = { ...env, ...smtp.env, PARAPET_SMTP_URL, NODE_EXTRA_CA_CERTS };
    const { stdout, stderr } = await runCommand(["doctor"], { folder, env: all });
    return stdout + stderr;
  };

  expect(await doctor("right")).toMatch(/^ok +Mail server\..* Mail is from parapet@corp\.example/m);
  const failed = await doctor("hunter2");
  expect(failed).toMatch(/^FAILED +Mail server\..*did not accept the sign-in \(535\)/m);
  expect(failed).not.toContain("hunter2");
  expect(smtp.seen).toEqual([]);
});

test("a mail that was under way at a kill is sent again with its Message-ID", async () => {
  const smtp = await startMailServer();
  const parapet = await startConsole({ env: smtp.env });
  onTestFinished(() => parapet.stop().then(smtp.close));
  const admin = apiClient(parapet, parapet.tokens.admin);
  const added = await admin("/webhooks", { body: { format: "email", to: ["desk@corp.example"] } });
  expect(added.status).toBe(201);
  smtp.faults.set("data", "hang");
  await apiClient(parapet, parapet.tokens.analyst)(
    `/accounts/${parapet.accounts[0].accountId}/actions`,
    {
      body: { command: "blockAddress", parameters: { address: "198.51.100.23" }, comment: "Scans" },
    },
  );
  await expect.poll(() => smtp.seen.length, { timeout: 20_000 }).toBe(1);

  await parapet.crash(async () => smtp.faults.clear());

  await expect
    .poll(smtp.subjects, { timeout: 20_000 })
    .toEqual([expect.stringMatching(/^Waiting for approval/)]);
  expect(smtp.seen[1]?.messageId).toBe(smtp.seen[0]?.messageId);
});

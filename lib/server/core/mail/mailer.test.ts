import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import type { SMTPServerOptions } from "smtp-server";
import { expect, onTestFinished, test } from "vitest";
import { HOUR } from "@/lib/model/time/time";
import { readSettings } from "@/lib/server/core/settings";
import { startMailServer } from "@/testing/mail-server";
import { selfSignedPem } from "@/testing/reverse-proxy";
import { Mailer } from "./mailer";

const mail = { subject: "Hello", text: "Hello", html: "<p>Hello</p>" };
const to = ["ana@corp.example"];
const PARAPET_MAIL_FROM = "Security desk <parapet@corp.example>";
const pem = selfSignedPem("localhost");

async function server(options?: SMTPServerOptions) {
  const smtp = await startMailServer(options);
  onTestFinished(smtp.close);
  return smtp;
}

/** Whatever host the address names, the mailer connects to loopback. */
function mailerFor(url: string, env: object = {}, now = Date.now) {
  const settings = readSettings({ PARAPET_SMTP_URL: url, PARAPET_MAIL_FROM, ...env }).mail!;
  return new Mailer({ ...settings, host: "127.0.0.1" }, 10_000, now);
}

test("a password is decoded from the address, and a refusal does not repeat it", async () => {
  const { port, received } = await server({
    onAuth: ({ username, password }, _session, done) =>
      username === "desk@corp.example" && password === "p@ss/#1"
        ? done(null, { user: username })
        : done(new Error(`Not ${password}`)),
  });
  const withPassword = (password: string) =>
    mailerFor(`smtp://desk%40corp.example:${password}@127.0.0.1:${port}`);

  expect((await withPassword("p%40ss%2F%231").sendNow(mail, to)).accepted).toEqual(to);
  expect(received()[0]?.from).toEqual({ name: "Security desk", address: "parapet@corp.example" });
  expect(await withPassword("wrong").sendNow(mail, to)).toEqual({
    accepted: [],
    refused: [],
    isOutage: true,
    detail: `The mail server at 127.0.0.1:${port} did not accept the sign-in (535). Check the user name in PARAPET_SMTP_URL, and the password.`,
  });
});

test("another machine gets neither password nor mail without STARTTLS and a trusted certificate", async () => {
  const logins: unknown[] = [];
  const onAuth: SMTPServerOptions["onAuth"] = ({ password }, _session, done) =>
    done(null, { user: logins.push(password) });
  const plain = await server({ onAuth });
  const untrusted = await server({ onAuth, disabledCommands: [], key: pem, cert: pem });
  const sendTo = (host: string, port: number) =>
    mailerFor(`smtp://desk:secret@${host}:${port}`).sendNow(mail, to);

  expect((await sendTo("mail.corp.example", plain.port)).detail).toContain(
    "TLS is required except on loopback",
  );
  expect((await sendTo("mail.corp.example", untrusted.port)).detail).toContain(
    "Set NODE_EXTRA_CA_CERTS",
  );
  expect([logins, plain.seen, untrusted.seen]).toEqual([[], [], []]);

  await sendTo("127.0.0.1", untrusted.port);
  expect(untrusted.received()).toMatchObject([{ secure: true }]);
});

test("smtps:// to a port that speaks plain SMTP says which scheme to use", async () => {
  const { port } = await server();

  expect(await mailerFor(`smtps://127.0.0.1:${port}`).check()).toContain("and port 587 smtp://");
});

test("XOAUTH2 uses one token until it expires or is refused", async () => {
  const asked: Record<string, string>[] = [];
  const tokens = createServer(async (request, response) => {
    const form = Object.fromEntries(new URLSearchParams(await text(request)));
    const refusal = { error: "invalid_client", error_description: `Not ${form.client_secret}` };
    if (form.client_secret !== "s&cret") response.writeHead(401).end(JSON.stringify(refusal));
    else response.end(JSON.stringify({ access_token: `t${asked.push(form)}`, expires_in: 3_600 }));
  });
  await once(tokens.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void tokens.close());
  const used: string[] = [];
  let revoked = "";
  const { port, received } = await server({
    authMethods: ["XOAUTH2"],
    onAuth({ username, accessToken }, _session, done) {
      used.push(`${username} ${accessToken}`);
      done(null, accessToken === revoked ? { data: { status: "401" } } : { user: username });
    },
  });
  let ahead = 0;
  const withSecret = (secret: string) =>
    mailerFor(
      `smtp://127.0.0.1:${port}`,
      {
        PARAPET_SMTP_OAUTH_TOKEN_URL: `http://127.0.0.1:${(tokens.address() as AddressInfo).port}/token`,
        PARAPET_SMTP_OAUTH_CLIENT_ID: "parapet",
        PARAPET_SMTP_OAUTH_CLIENT_SECRET: secret,
        PARAPET_SMTP_OAUTH_SCOPE: "mail/.default",
      },
      () => Date.now() + ahead,
    );
  const mailer = withSecret("s&cret");

  await Promise.all([mailer.sendNow(mail, to), mailer.sendNow(mail, to)]);
  await mailer.sendNow(mail, to);
  ahead = HOUR;
  await mailer.sendNow(mail, to);
  revoked = "t2";
  expect(await mailer.sendNow(mail, to)).toMatchObject({ isOutage: true, refused: [] });
  await mailer.sendNow(mail, to);

  expect([...new Set(used)]).toEqual(
    ["t1", "t2", "t3"].map((one) => `parapet@corp.example ${one}`),
  );
  expect(received()).toHaveLength(5);
  expect(asked).toEqual(
    Array(3).fill({
      grant_type: "client_credentials",
      client_id: "parapet",
      client_secret: "s&cret",
      scope: "mail/.default",
    }),
  );
  expect(await withSecret("wrong").check()).toBe(
    "The mail server's token service gave no token (401 invalid_client). Check the PARAPET_SMTP_OAUTH_ settings.",
  );
});

test("closing ends an attempt that a silent server holds", async () => {
  const smtp = await server();
  smtp.faults.set("data", "hang");
  const mailer = mailerFor(smtp.env.PARAPET_SMTP_URL);
  const attempt = mailer.send(mail, { id: "1", to, recipients: to, earlierAttempts: 100 });
  await expect.poll(() => smtp.seen.length).toBe(1);

  mailer.close();

  expect(await attempt).toMatchObject({ accepted: [], refused: [], isOutage: true });
});

const oauth = {
  PARAPET_SMTP_OAUTH_TOKEN_URL: "https://login.corp.example/token",
  PARAPET_SMTP_OAUTH_CLIENT_ID: "parapet",
  PARAPET_SMTP_OAUTH_CLIENT_SECRET: "hunter2",
};

test.for<[object, string]>([
  [
    { PARAPET_SMTP_URL: "desk:hunter2@mail" },
    "PARAPET_SMTP_URL: must start with smtp:// or smtps://",
  ],
  [
    { PARAPET_SMTP_URL: "smtp://desk:hunter2/x@mail" },
    "PARAPET_SMTP_URL: must be like smtp://user:",
  ],
  [{ PARAPET_SMTP_URL: "smtp://desk:12#hunter2@mail" }, "PARAPET_SMTP_URL: must end with the host"],
  [{ PARAPET_SMTP_URL: "smtp://mail?ignoreTLS=true" }, "PARAPET_SMTP_URL: must end with the host"],
  [
    { PARAPET_SMTP_URL: "smtp://desk:hunter2%@mail" },
    "PARAPET_SMTP_URL: has a % that encodes nothing",
  ],
  [{ PARAPET_SMTP_URL: "smtp://desk@mail" }, "PARAPET_SMTP_URL: has a user name but no password"],
  [{ PARAPET_SMTP_URL: "" }, "PARAPET_SMTP_URL: is required, because PARAPET_MAIL_FROM is set"],
  [{ PARAPET_MAIL_FROM: "" }, "PARAPET_MAIL_FROM: is required, because PARAPET_SMTP_URL is set"],
  [
    { PARAPET_MAIL_FROM: "a@corp.example, b@corp.example" },
    "PARAPET_MAIL_FROM: must be one e-mail address",
  ],
  [oauth, "PARAPET_SMTP_URL: must hold no password, because XOAUTH2 is set up"],
  [{ ...oauth, PARAPET_SMTP_OAUTH_CLIENT_ID: "" }, "PARAPET_SMTP_OAUTH_CLIENT_ID: is required"],
  [
    { ...oauth, PARAPET_SMTP_OAUTH_TOKEN_URL: "http://login.corp.example" },
    "PARAPET_SMTP_OAUTH_TOKEN_URL: must start with https://",
  ],
])(
  "the setting %j is refused with its name and cause, and without the secret",
  ([env, refusal]) => {
    const read = () =>
      readSettings({ PARAPET_SMTP_URL: "smtp://desk:hunter2@mail", PARAPET_MAIL_FROM, ...env });

    expect(read).toThrow(refusal);
    expect(read).not.toThrow("hunter2");
  },
);

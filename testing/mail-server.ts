// A real SMTP server on loopback, which fails as a test tells it to.
import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import PostalMime, { type Email } from "postal-mime";
import { SMTPServer, type SMTPServerOptions } from "smtp-server";

/** A reply's code, or silence. The key of a fault is a stage or a recipient's address. */
type Fault = number | "hang";

export async function startMailServer(options: SMTPServerOptions = {}) {
  /** With `kept: false` for a mail that the server read and did not accept. */
  const seen: (Email & { recipients: string[]; secure: boolean; kept: boolean })[] = [];
  const faults = new Map<"greeting" | "sender" | "data" | (string & {}), Fault>();
  const reply = (key: string, done: (error?: Error) => void, words = "The server's words") => {
    const fault = faults.get(key);
    if (fault === undefined) done();
    else if (fault !== "hang") done(Object.assign(new Error(words), { responseCode: fault }));
  };
  const listen = async (port: number) => {
    const server = new SMTPServer({
      disabledCommands: ["STARTTLS"],
      authOptional: !options.onAuth,
      allowInsecureAuth: true,
      disableReverseLookup: true,
      closeTimeout: 1,
      onConnect: (_session, done) => reply("greeting", done),
      onMailFrom: (_address, _session, done) => reply("sender", done),
      onRcptTo: ({ address }, _session, done) => reply(address, done),
      async onData(stream, { envelope, secure }, done) {
        const mail = await PostalMime.parse(await buffer(stream));
        const recipients = envelope.rcptTo.map(({ address }) => address);
        seen.push({ ...mail, recipients, secure, kept: !faults.has("data") });
        reply("data", done, mail.text?.replaceAll("\n", " "));
      },
      ...options,
    });
    server.on("error", () => undefined);
    await once(server.listen(port, "127.0.0.1"), "listening");
    return server;
  };
  let server = await listen(0);
  const { port } = server.server.address() as AddressInfo;
  const received = () => seen.filter(({ kept }) => kept);
  return {
    port,
    env: {
      PARAPET_SMTP_URL: `smtp://127.0.0.1:${port}`,
      PARAPET_MAIL_FROM: "parapet@corp.example",
    },
    faults,
    seen,
    received,
    subjects: (recipient?: string) =>
      received()
        .filter(({ recipients }) => !recipient || recipients.includes(recipient))
        .map(({ subject }) => subject),
    close: () => new Promise<void>((resolve) => server.close(resolve)),
    reopen: async () => void (server = await listen(port)),
  };
}

export type MailServer = Awaited<ReturnType<typeof startMailServer>>;

/** Fixtures that give the services a mail server. */
export const withMailServer = {
  smtp: async ({}, use: (smtp: MailServer) => Promise<void>) => {
    const smtp = await startMailServer();
    await use(smtp);
    await smtp.close();
  },
  env: ({ smtp }: { smtp: MailServer }, use: (env: MailServer["env"]) => Promise<void>) =>
    use(smtp.env),
};

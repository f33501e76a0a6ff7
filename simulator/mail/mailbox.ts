// A real SMTP server on loopback. It takes mail for any address, and passes none of it on.
import { once } from "node:events";
import { buffer } from "node:stream/consumers";
import PostalMime from "postal-mime";
import { SMTPServer, type SMTPServerDataStream } from "smtp-server";

const KEPT = 100;
const MAX_BYTES = 5_000_000;

export interface ReceivedMail {
  at: Date;
  to: string[];
  subject: string;
  text: string;
}

export interface Mailbox {
  smtpUrl: string;
  /** Newest first. */
  received: readonly ReceivedMail[];
  close(): Promise<void>;
}

export async function openMailbox(): Promise<Mailbox> {
  const received: ReceivedMail[] = [];

  async function keep(stream: SMTPServerDataStream, to: string[]): Promise<void> {
    const { subject = "", text = "" } = await PostalMime.parse(await buffer(stream));
    received.unshift({ at: new Date(), to, subject, text });
    received.splice(KEPT);
  }

  const smtp = new SMTPServer({
    disabledCommands: ["AUTH", "STARTTLS"],
    disableReverseLookup: true,
    size: MAX_BYTES,
    rejectOversized: true,
    closeTimeout: 1,
    onData(stream, { envelope }, done) {
      const to = envelope.rcptTo.map(({ address }) => address);
      keep(stream, to).then(() => done(), done);
    },
  });
  // A sender that hangs up is reported here, and is no reason to stop.
  smtp.on("error", () => undefined);
  await once(smtp.listen(0, "127.0.0.1"), "listening");
  const address = smtp.server.address();
  return {
    smtpUrl: `smtp://127.0.0.1:${typeof address === "object" && address ? address.port : 0}`,
    received,
    close: () => new Promise((resolve) => smtp.close(resolve)),
  };
}

import { randomUUID } from "node:crypto";
import { createTransport, type Mail as Transport, type SMTPSentMessageInfo } from "nodemailer";
import { MINUTE, SECOND, type Clock } from "@/lib/model/time/time";
import { AccessTokens } from "./access-tokens";
import type { Mail } from "./layout";
import type { MailSettings } from "./mail-settings";
import { failureResult, outageDetail, recipientResult, type SendResult } from "./send-result";

/** How long a person is kept waiting for the mail server. */
const WHILE_WAITING = 15 * SECOND;
/** What SMTP allows a server for accepting a mail. */
const LONGEST_SILENCE = 10 * MINUTE;

interface Envelope {
  /** Makes the Message-ID, so a repeat must have the same. */
  id: string;
  /** All whom the mail names. */
  to: string[];
  /** Those of them whom this attempt is for. */
  recipients: string[];
  earlierAttempts: number;
}

export class Mailer {
  private readonly tokens: AccessTokens | undefined;
  private readonly running = new Set<AbortController>();

  constructor(
    readonly settings: MailSettings,
    private readonly timeoutMs: number,
    now: Clock,
  ) {
    const { login } = settings;
    this.tokens = login && "oauth" in login ? new AccessTokens(login.oauth, now) : undefined;
  }

  /**
   * One attempt for the queue. Giving up on a slow server can deliver a mail twice, so each attempt
   * waits longer than the last.
   */
  send(mail: Mail, envelope: Envelope): Promise<SendResult> {
    const silence = 2 * this.timeoutMs * (envelope.earlierAttempts + 1);
    return this.attempt(mail, envelope, Math.min(silence, LONGEST_SILENCE), new AbortController());
  }

  /** The only attempt, for a person who waits for the result. */
  async sendNow(mail: Mail, to: string[]): Promise<SendResult> {
    const abort = new AbortController();
    const timer = setTimeout(() => abort.abort(), Math.min(WHILE_WAITING, this.timeoutMs));
    const envelope = { id: randomUUID(), to, recipients: to };
    return this.attempt(mail, envelope, this.timeoutMs, abort).finally(() => clearTimeout(timer));
  }

  /** Connects and signs in, and sends nothing. Returns what is wrong, or null. */
  async check(): Promise<string | null> {
    try {
      await (await this.transport(this.timeoutMs, new AbortController().signal)).verify();
      return null;
    } catch (error) {
      if (!(error instanceof Error)) throw error;
      return outageDetail(error, this.settings);
    }
  }

  /** Ends the attempts that are under way. */
  close(): void {
    for (const abort of this.running) abort.abort();
  }

  private async attempt(
    mail: Mail,
    { id, to, recipients }: Omit<Envelope, "earlierAttempts">,
    silenceMs: number,
    abort: AbortController,
  ): Promise<SendResult> {
    const { from } = this.settings;
    const progress = { isTransmitted: false };
    this.running.add(abort);
    try {
      const transport = await this.transport(silenceMs, abort.signal);
      // The message is read to its end only once the server has asked for it.
      transport.use("stream", ({ message }, done) => {
        message.processFunc((stream) => stream.once("end", () => (progress.isTransmitted = true)));
        done();
      });
      const { rejected, rejectedErrors = [] } = await transport.sendMail({
        ...mail,
        from,
        to,
        envelope: { from: from.address, to: recipients },
        messageId: `<${id}@${from.address.split("@")[1]}>`,
        signal: abort.signal,
      });
      const accepted = recipients.filter((address) => !rejected.includes(address));
      return recipientResult(accepted, rejectedErrors);
    } catch (error) {
      if (!(error instanceof Error)) throw error;
      if ("code" in error && error.code === "EAUTH") this.tokens?.forget();
      const result = failureResult(error, recipients, this.settings);
      const isUnanswered = progress.isTransmitted && !("responseCode" in error);
      return isUnanswered ? { ...result, mayHaveArrived: true } : result;
    } finally {
      this.running.delete(abort);
    }
  }

  private async transport(
    silenceMs: number,
    signal: AbortSignal,
  ): Promise<Transport<SMTPSentMessageInfo>> {
    const { host, port, tls, login } = this.settings;
    const accessToken = await this.tokens?.get(
      AbortSignal.any([signal, AbortSignal.timeout(this.timeoutMs)]),
    );
    return createTransport({
      host,
      port,
      secure: tls === "implicit",
      requireTLS: tls === "starttls",
      // A relay on this machine often has a self-signed certificate, and plain text would do there.
      tls: { rejectUnauthorized: tls !== "optional" },
      auth:
        login &&
        ("password" in login
          ? { user: login.user, pass: login.password }
          : { type: "OAuth2", user: login.user, accessToken }),
      dnsTimeout: this.timeoutMs,
      connectionTimeout: this.timeoutMs,
      greetingTimeout: this.timeoutMs,
      socketTimeout: silenceMs,
    });
  }
}

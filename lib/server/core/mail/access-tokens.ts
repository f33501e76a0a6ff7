import { z } from "zod";
import { problem } from "@/lib/model/problem";
import { MINUTE, SECOND, type Clock } from "@/lib/model/time/time";
import { Network } from "@/lib/upstream/exchange";
import type { OAuthClient } from "./mail-settings";

const RENEW_EARLY = MINUTE;

const grant = z.object({
  access_token: z.string().regex(/^[!-~]+$/),
  expires_in: z.coerce.number().positive().catch(300),
});

/** Only the codes that OAuth defines are repeated: other words might hold what was sent. */
const refusal = z.object({
  error: z.enum([
    "invalid_request",
    "invalid_client",
    "invalid_grant",
    "invalid_scope",
    "unauthorized_client",
    "unsupported_grant_type",
  ]),
});

function jsonIn(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Tokens for XOAUTH2, by the client credentials grant. */
export class AccessTokens {
  private cached: { token: string; renewAt: number } | undefined;
  private fetching: Promise<string> | undefined;

  constructor(
    private readonly client: OAuthClient,
    private readonly now: Clock,
  ) {}

  /** Throws a problem that says why there is none. */
  async get(signal: AbortSignal): Promise<string> {
    if (this.cached && this.now() < this.cached.renewAt) return this.cached.token;
    this.fetching ??= this.fetch(signal).finally(() => (this.fetching = undefined));
    return this.fetching;
  }

  forget(): void {
    this.cached = undefined;
  }

  private async fetch(signal: AbortSignal): Promise<string> {
    const { tokenUrl, clientId, clientSecret, scope } = this.client;
    const form = new URLSearchParams({
      grant_type: "client_credentials",
      client_id: clientId,
      client_secret: clientSecret,
      ...(scope && { scope }),
    });
    const network = new Network();
    const { status, text } = await network
      .exchange({
        method: "POST",
        url: new URL(tokenUrl),
        headers: { "Content-Type": "application/x-www-form-urlencoded" },
        body: form.toString(),
        signal,
        peer: "the mail server's token service",
      })
      .finally(() => network.close());

    const json = jsonIn(text);
    const granted = status === 200 ? grant.safeParse(json).data : undefined;
    if (!granted) {
      const code = [status, refusal.safeParse(json).data?.error].filter(Boolean).join(" ");
      const advice = "Check the PARAPET_SMTP_OAUTH_ settings.";
      throw problem(502, `The mail server's token service gave no token (${code}). ${advice}`);
    }
    const renewAt = this.now() + granted.expires_in * SECOND - RENEW_EARLY;
    this.cached = { token: granted.access_token, renewAt };
    return granted.access_token;
  }
}

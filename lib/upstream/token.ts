import { z } from "zod";
import { capitalised } from "@/lib/model/text/words";
import { MINUTE, SECOND, type Clock } from "@/lib/model/time/time";
import { isUpstreamProblem, unreadableResponse, UpstreamProblem } from "./failure";
import { integer } from "./lenient";

const tokenResponse = z.object({ access_token: z.string().regex(/^[!-~]+$/), expires_in: integer });

const RENEW_EARLY = 5 * MINUTE;

function tokenProblem({ failure }: UpstreamProblem, vendor: string): UpstreamProblem {
  const wrongCredentials = [400, 401, 403].some((status) => status === failure.status);
  const message = wrongCredentials
    ? `${capitalised(vendor)} did not accept the access ID and its password (${String(failure.status)}).`
    : failure.message;
  return new UpstreamProblem({ ...failure, message, mayHaveActed: false, gettingToken: true });
}

/** The access token of one connection. However many calls want it, one renewal runs at a time. */
export class AccessToken {
  private cached: { value: string; renewAt: number; expiresAt: number } | undefined;
  private renewal: Promise<string> | undefined;

  constructor(
    private readonly requestToken: () => Promise<unknown>,
    private readonly now: Clock,
    private readonly vendor: string,
  ) {}

  async get(): Promise<string> {
    const { cached } = this;
    if (cached && this.now() < cached.renewAt) return cached.value;
    const renewal = (this.renewal ??= this.renew().finally(() => (this.renewal = undefined)));
    if (!cached || this.now() >= cached.expiresAt) return renewal;
    // The old token still works, so an early renewal neither delays this call nor fails it.
    renewal.catch(() => undefined);
    return cached.value;
  }

  /** Forgets a token that was refused, unless another call has replaced it already. */
  reject(value: string): void {
    if (this.cached?.value === value) this.cached = undefined;
  }

  private async renew(): Promise<string> {
    const askedAt = this.now();
    try {
      const response = tokenResponse.safeParse(await this.requestToken()).data;
      if (!response) throw unreadableResponse("an access token", this.vendor);
      const life = (response.expires_in ?? 3_600) * SECOND;
      const expiresAt = askedAt + life;
      const renewAt = expiresAt - Math.min(RENEW_EARLY, life / 2);
      this.cached = { value: response.access_token, renewAt, expiresAt };
      return response.access_token;
    } catch (error) {
      throw isUpstreamProblem(error) ? tokenProblem(error, this.vendor) : error;
    }
  }
}

import { randomBytes } from "node:crypto";

export interface Grant {
  accountId: string;
  accessId: string;
  readOnly: boolean;
}

export class Tokens {
  private readonly issued = new Map<string, { grant: Grant; expiresAt: number }>();

  issue(grant: Grant, seconds: number): string {
    const now = Date.now();
    for (const [token, { expiresAt }] of this.issued) {
      if (expiresAt <= now) this.issued.delete(token);
    }
    const token = `simulated-token-${randomBytes(24).toString("hex")}`;
    this.issued.set(token, { grant, expiresAt: now + seconds * 1000 });
    return token;
  }

  grantOf(token: string): Grant | undefined {
    const entry = this.issued.get(token);
    return entry && entry.expiresAt > Date.now() ? entry.grant : undefined;
  }

  expireAll(): void {
    this.issued.clear();
  }
}

import type { NextRequest } from "next/server";
import type { ApiToken } from "@/lib/api/people/profile";
import { liveCredentials, type CredentialKey } from "@/lib/db/auth/credentials";
import { commonScope, type Person } from "@/lib/model/people/people";
import { problem } from "@/lib/model/problem";
import type { Services } from "@/lib/server/core/services";
import {
  cookieFor,
  credentialKey,
  personWith,
  toToken,
} from "@/lib/server/core/sessions/credentials";

export interface Caller {
  actor: Person;
  via: "browser" | "token";
  session?: CredentialKey;
  token?: ApiToken;
}

export function bearerToken({ headers }: Request): string | undefined {
  return /^Bearer\s(.*)$/i.exec(headers.get("authorization") ?? "")?.[1]?.trim();
}

/** Reads the database each time, so that disabling someone takes effect at their next request. */
export async function authenticate(services: Services, request: NextRequest): Promise<Caller> {
  const bearer = bearerToken(request);
  if (bearer !== undefined) {
    const owner = await personWith(services, "token", bearer);
    const [row] = await liveCredentials(
      services.db,
      credentialKey("token", bearer),
      services.now(),
    );
    if (owner && row) {
      const token = toToken(row);
      // From here on, a token that is limited to accounts is a person who is.
      const actor = { ...owner, scope: commonScope(owner.scope, token.accounts) };
      return { actor, via: "token", token };
    }
    throw problem(
      401,
      row
        ? "This API token was suspended by a restore. Its owner or an admin can resume it in Settings."
        : "This API token is not valid. Make one in Settings, or with `parapet token create`.",
    );
  }
  const secret = request.cookies.get(cookieFor(services, "session").name)?.value;
  const actor = secret && (await personWith(services, "session", secret));
  if (!secret || !actor)
    throw problem(401, "Sign in, or send an API token as `Authorization: Bearer TOKEN`.");
  return { actor, via: "browser", session: credentialKey("session", secret) };
}

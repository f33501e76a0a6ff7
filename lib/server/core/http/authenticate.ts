import type { NextRequest } from "next/server";
import { credentialExists, type CredentialKey } from "@/lib/db/auth/credentials";
import type { Person } from "@/lib/model/people/people";
import { problem } from "@/lib/model/problem";
import type { Services } from "@/lib/server/core/services";
import { cookieFor, credentialKey, personWith } from "@/lib/server/core/sessions/credentials";

export interface Caller {
  actor: Person;
  via: "browser" | "token";
  session?: CredentialKey;
}

export function bearerToken({ headers }: Request): string | undefined {
  return /^Bearer\s(.*)$/i.exec(headers.get("authorization") ?? "")?.[1]?.trim();
}

/** Reads the database each time, so that disabling someone takes effect at their next request. */
export async function authenticate(services: Services, request: NextRequest): Promise<Caller> {
  const token = bearerToken(request);
  if (token !== undefined) {
    const actor = await personWith(services, "token", token);
    if (actor) return { actor, via: "token" };
    const isSuspended = await credentialExists(
      services.db,
      credentialKey("token", token),
      services.now(),
    );
    throw problem(
      401,
      isSuspended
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

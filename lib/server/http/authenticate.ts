import type { NextRequest } from "next/server";
import type { CredentialKey } from "@/lib/db/credentials";
import type { Person } from "@/lib/model/people";
import { problem } from "@/lib/model/problem";
import { cookieFor, credentialKey, personWith } from "@/lib/server/auth/credentials";
import type { Services } from "@/lib/server/setup/services";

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
    if (!actor)
      throw problem(
        401,
        "This API token is not valid. Make one in Settings, or with `parapet token create`.",
      );
    return { actor, via: "token" };
  }
  const secret = request.cookies.get(cookieFor(services, "session").name)?.value;
  const actor = secret && (await personWith(services, "session", secret));
  if (!secret || !actor)
    throw problem(401, "Sign in, or send an API token as `Authorization: Bearer TOKEN`.");
  return { actor, via: "browser", session: credentialKey("session", secret) };
}

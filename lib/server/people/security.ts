import type { SecurityState } from "@/lib/api/people/people";
import { liveCredentials } from "@/lib/db/auth/credentials";
import { readSecurity } from "@/lib/db/people/security";
import type { ChangeOutcome } from "@/lib/model/people/people-changes";
import { workingAdmins } from "@/lib/model/people/people-rules";
import { security, type Security } from "@/lib/model/people/security";
import { problem } from "@/lib/model/problem";
import type { Context } from "@/lib/server/core/context";
import { requestChange } from "./changes";
import { readTeam } from "./team";

async function signedInBySso({ db, now, session }: Context): Promise<boolean> {
  const [credential] = session ? await liveCredentials(db, session, now()) : [];
  return credential?.method === "sso";
}

export async function describeSecurity(context: Context): Promise<SecurityState> {
  const team = await readTeam(context);
  const { oidc, origins } = context.settings;
  return {
    ...team.security,
    ssoIssuer: oidc?.issuer ?? null,
    ssoRedirectUrl: `${origins[0]}/api/auth/callback/sso`,
    signedInBySso: await signedInBySso(context),
    workingAdmins: workingAdmins(team).length,
  };
}

export async function setSecurity(
  context: Context,
  wanted: Partial<Security>,
): Promise<ChangeOutcome> {
  const present = new Map(Object.entries(await readSecurity(context.db)));
  const differing = Object.entries(wanted).filter(([name, value]) => present.get(name) !== value);
  if (differing.length === 0) return { state: "done", link: null };
  const to = security.partial().parse(Object.fromEntries(differing));
  if (to.passwordSignIn === false && context.settings.oidc && !(await signedInBySso(context))) {
    throw problem(409, "Sign in through single sign-on first, which shows that it lets you in.");
  }
  return requestChange(context, { kind: "security", to });
}

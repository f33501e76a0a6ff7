// The user's side of forgot-token access: a link on which they type their own password.
import type { openGrantLink, redeemGrantLink } from "@/lib/api/mfa/grants";
import type { ResponseOf } from "@/lib/api/route";
import { findGrant, toGrant, type GrantRow } from "@/lib/db/mfa/grants";
import { LINK_TTL } from "@/lib/model/mfa/grant";
import { problem } from "@/lib/model/problem";
import { SECOND, toIso } from "@/lib/model/time/time";
import type { PublicContext } from "@/lib/server/core/context";
import type { Services } from "@/lib/server/core/services";
import { digestOf, newSecret } from "@/lib/server/core/sessions/credentials";
import { isUpstreamProblem, UpstreamProblem } from "@/lib/upstream/failure";
import { changeOpenGrant, codesOf, isOpen, encryptCodes } from "./grant-store";
import { sendGrant } from "./send-grant";

/** The token is in the fragment, which browsers send to no server and so to no log. */
export async function issueLink(
  services: Services,
  id: string,
  verificationCode: string,
): Promise<string> {
  const token = newSecret();
  await changeOpenGrant(services, id, (row) => ({
    state: "waiting",
    deadline: services.now() + LINK_TTL,
    sealedCodes: encryptCodes(services, id, { ...codesOf(services, row), verificationCode }),
    linkDigest: digestOf(token),
  }));
  return `${services.settings.linkOrigin}/forgot-token#${token}`;
}

async function grantBehind({ db, now, note }: PublicContext, token: string): Promise<GrantRow> {
  const row = await findGrant(db, { linkDigest: digestOf(token) });
  if (!row || !isOpen(row, now())) {
    throw problem(
      404,
      "This link has been used, has expired or is not complete. Ask the helpdesk for a new one.",
    );
  }
  await note({ account: row.account, target: row.username, details: { grant: row.id } });
  return row;
}

export async function openLink(
  context: PublicContext,
  token: string,
): Promise<ResponseOf<typeof openGrantLink>> {
  const { id } = await grantBehind(context, token);
  const row = await changeOpenGrant(context, id, () => ({ state: "opened" }));
  const deadline = row.deadline ?? 0;
  const secondsLeft = Math.floor((deadline - context.now()) / SECOND);
  return { ...toGrant(row), deadline: toIso(deadline), secondsLeft };
}

/** The page may be open to the internet, so it names no host and quotes no upstream. */
function withoutDetails(error: unknown): never {
  if (!isUpstreamProblem(error)) throw error;
  const grantEnded = error.failure.mayHaveActed;
  const message = grantEnded
    ? "The sign-in service did not answer. Try signing in with your password, and tell the helpdesk."
    : "The sign-in service cannot be reached. Try again in a moment.";
  const refusal = new UpstreamProblem({ ...error.failure, message });
  if (grantEnded) refusal.body.grantEnded = true;
  throw refusal;
}

export async function redeemLink(
  context: PublicContext,
  { token, password }: { token: string; password: string },
): Promise<ResponseOf<typeof redeemGrantLink>> {
  const known = await grantBehind(context, token);
  const { verdict, row } = await sendGrant(context, known, { password }).catch(withoutDetails);
  const { triesLeft, until } = toGrant(row);
  return { ...verdict, triesLeft, until };
}

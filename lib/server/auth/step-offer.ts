import { isIPv4 } from "node:net";
import { offerOf, whyNoSecondStep, type StepOffer } from "@/lib/model/auth/second-step";
import { problem } from "@/lib/model/problem";
import type { Services } from "@/lib/server/core/services";
import { mfaOf } from "@/lib/server/mfa/users";
import type { Login } from "@/lib/upstream/mfa/client";

/** A policy may depend on where the person is, and the service takes only IPv4. */
export function mfaLoginOf(email: string, address: string): Login {
  return { login: email, originIpAddress: isIPv4(address) ? address : undefined };
}

/** How this person can pass the second step. Throws why, if they cannot. */
export async function stepOfferFor(
  services: Services,
  account: string,
  email: string,
  address: string,
): Promise<StepOffer> {
  const policy = await (await mfaOf(services, account)).policy(mfaLoginOf(email, address));
  const disabledReason = whyNoSecondStep(email, policy);
  if (disabledReason) throw problem(403, `${email} cannot pass the second step. ${disabledReason}`);
  return offerOf(policy);
}

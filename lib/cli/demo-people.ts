import { personActor } from "@/lib/model/people/actor";
import { roles } from "@/lib/model/people/people";
import { planOnAccount } from "@/lib/server/actions/plans";
import { addPerson, existingPerson } from "@/lib/server/auth/people";
import { demoAddressOf } from "@/lib/server/auth/sign-in";
import { audited } from "@/lib/server/core/audit/audited";
import { requestOnce } from "@/lib/server/core/operations/request";
import type { Services } from "@/lib/server/core/services";

/** Adds one person per role, and an analyst's request for the admin to approve. */
export async function addDemoPeople(services: Services, account: string): Promise<void> {
  for (const role of roles)
    await addPerson(services, { email: demoAddressOf(role), role, scope: "all" }, null);

  const actor = await existingPerson(services, demoAddressOf("analyst"));
  const body = {
    command: "blockAddress",
    parameters: { address: "198.51.100.23" },
    comment: "It has tried passwords on the VPN all night.",
  };
  const subject = {
    event: "operation.requested",
    actor: personActor(actor.email),
    via: "command",
  } as const;
  await audited(services, subject, (note) =>
    requestOnce(
      { ...services, actor, address: "", note },
      { idempotencyKey: undefined, params: { account }, body },
      () => planOnAccount(services, account, body),
    ),
  );
}

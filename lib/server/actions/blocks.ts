// Blocks many addresses in many accounts. Each target is one account-wide action.
import type { previewBlocks } from "@/lib/api/actions";
import type { BlockRequest } from "@/lib/api/operations";
import type { ResponseOf } from "@/lib/api/route";
import { blockedAmong } from "@/lib/db/actions/blocked-addresses";
import { devicesAt } from "@/lib/db/devices/device-addresses";
import { planAccountAction } from "@/lib/model/actions/action-plan";
import { MAX_BLOCKED_AT_ONCE } from "@/lib/model/actions/blocked-address";
import { canonicalAddress, ipAddress, parseNetwork } from "@/lib/model/address";
import { isOutside } from "@/lib/model/containment/containment";
import type { Operation } from "@/lib/model/operations/operation";
import { blockOf } from "@/lib/model/operations/operation-steps";
import { can } from "@/lib/model/people/people";
import { invalid, isProblem } from "@/lib/model/problem";
import { formatCount } from "@/lib/model/text/words";
import { idsByAccount } from "@/lib/server/core/accounts/accounts";
import type { Context } from "@/lib/server/core/context";
import type { Plan } from "@/lib/server/core/operations/request";
import { skipped, type Worker } from "@/lib/server/core/operations/worker";
import type { Services } from "@/lib/server/core/services";
import { readLatestActions } from "./reads";
import { actionWorker } from "./worker";

function addressToBlock(typed: string, field: string, allowLocal: boolean): string {
  const { data } = ipAddress.safeParse(typed);
  if (data === undefined)
    throw invalid(
      field,
      parseNetwork(typed)
        ? "is a network, and the vendor blocks only single addresses"
        : "is not an IPv4 or IPv6 address",
    );
  const address = canonicalAddress(data);
  if (!allowLocal && !isOutside(address))
    throw invalid(field, `${address} is not on the internet. To block it, set options.allowLocal`);
  return address;
}

export async function planBlocks(
  context: Context,
  { targets: asked, options, reason }: BlockRequest,
): Promise<Plan> {
  const addresses = new Map<string, string>();
  const keys = asked.map(({ account, id: typed }, index) => {
    const id =
      addresses.get(typed) ?? addressToBlock(typed, `targets.${index}.id`, options.allowLocal);
    addresses.set(typed, id);
    return { account, id };
  });
  if (new Set(addresses.values()).size > MAX_BLOCKED_AT_ONCE)
    throw invalid("targets", `is past the limit of ${formatCount(MAX_BLOCKED_AT_ONCE)} addresses`);
  const targets = [...(await idsByAccount(context, keys))].flatMap(([account, ids]) =>
    ids.map((id) => ({ account, id, label: id })),
  );
  return { spec: blockOf(targets), reason, targets };
}

export async function blockPreview(
  { db, actor }: Context,
  typed: readonly string[],
): Promise<ResponseOf<typeof previewBlocks>> {
  const addresses = [...new Set(typed.map(canonicalAddress))];
  return {
    blocked: await blockedAmong(db, actor.scope, addresses),
    devices: can(actor, "devices:read") ? await devicesAt(db, actor.scope, addresses) : [],
  };
}

export function blockWorker(services: Services, operation: Operation): Worker {
  // Where the read fails, the mirror may lack an unblock, and a second block does less harm than none.
  const justRead = new Set<string>();
  return {
    ...actionWorker(services, operation, ({ id: address }) =>
      planAccountAction({ command: "blockAddress", parameters: { address } }),
    ),
    async refresh(account) {
      try {
        await readLatestActions(services, account);
        justRead.add(account);
      } catch (error) {
        if (!isProblem(error)) throw error;
      }
    },
    async inspect(trx, account, targets) {
      const addresses = justRead.has(account) ? targets.map(({ id }) => id) : [];
      const blocked = new Set((await blockedAmong(trx, [account], addresses)).map(({ id }) => id));
      return ({ id }) => (blocked.has(id) ? skipped("It is blocked already.") : null);
    },
  };
}

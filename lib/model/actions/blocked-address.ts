import { z } from "zod";
import { canonicalAddress } from "@/lib/model/address";
import { isoTime } from "@/lib/model/lists/list";
import type { Action } from "./action";

/** Distinct addresses in one operation. Each takes a call in each account. */
export const MAX_BLOCKED_AT_ONCE = 1_000;

export const blockedAddress = z
  .object({
    account: z.string(),
    id: z.string().describe("The address in its canonical spelling"),
    address: z.string().describe("As it was blocked, which is how to unblock it"),
    state: z.enum(["blocked", "unblocking"]),
    since: isoTime.nullable(),
    blockedBy: z.string().nullable(),
    atSource: z.boolean(),
    actionId: z.string(),
    incidentId: z.string().nullable(),
  })
  .meta({ id: "BlockedAddress" });
export type BlockedAddress = z.infer<typeof blockedAddress>;

/** The address that an action blocks or unblocks. */
export function addressOf({ command, parameters: { address } }: Action): string | null {
  const concernsOne = command === "blockAddress" || command === "unblockAddress";
  return concernsOne && typeof address === "string" ? address : null;
}

/**
 * The block state that results from one address's actions, oldest first. Only performed actions
 * count.
 */
export function blockLeftBy(actions: readonly Action[]): BlockedAddress | null {
  const last = actions.findLastIndex(({ status }) => status === "performed");
  const block = actions[last];
  const address = block?.command === "blockAddress" ? addressOf(block) : null;
  if (!block || address === null) return null;
  const unblocking = actions
    .slice(last + 1)
    .some(({ command, status }) => command === "unblockAddress" && status === "inProgress");
  return {
    account: block.account,
    id: canonicalAddress(address),
    address,
    state: unblocking ? "unblocking" : "blocked",
    since: block.timestamp,
    blockedBy: block.initiatedBy ?? block.responder,
    atSource: block.atSource,
    actionId: block.id,
    incidentId: block.incidentId,
  };
}

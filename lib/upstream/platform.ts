// The calls by which a service provider finds the accounts that it manages.
import { z } from "zod";
import { upstreamId } from "@/lib/model/connections/connection";
import { unreadableResponse } from "./failure";
import { integer, optionalFields, readEach, text } from "./lenient";
import type { Transport } from "./transport";

const PAGE_SIZE = 100;

export interface ManagedAccount {
  id: string;
  name: string;
  /** It manages accounts of its own. */
  isProvider: boolean;
}

const childrenResponse = z.object({ items: z.array(z.unknown()), pageControls: optionalFields });
const wireChild = z
  .object({ accountId: upstreamId, name: text, type: text })
  .transform(({ accountId: id, name, type }) => ({
    id,
    name: name?.slice(0, 100) ?? id,
    isProvider: /^1$|provider/i.test(type ?? ""),
  }));

/** The direct children, all pages of them. */
export async function readManagedAccounts(
  transport: Transport,
  provider: string,
): Promise<{ items: ManagedAccount[]; complete: boolean }> {
  const found = new Map<string, ManagedAccount>();
  const path = ["accounts", "v2", "accounts", provider, "children"];
  for (let offset = 0; ;) {
    const query = { limit: PAGE_SIZE, offset, includeDelegatedAccounts: true };
    const json = await transport.call({ service: "platform", method: "GET", path, query });
    const page = childrenResponse.safeParse(json).data;
    if (!page) throw unreadableResponse("a list of accounts");
    const known = found.size;
    for (const child of readEach(page.items, (one) => wireChild.safeParse(one).data).items) {
      found.set(child.id, child);
    }
    offset += page.items.length;
    const total = integer.parse(page.pageControls.totalItems);
    if (found.size === known || offset >= (total ?? Infinity)) {
      return { items: [...found.values()], complete: found.size >= (total ?? offset) };
    }
  }
}

const audienceResponse = z.object({ audience: z.string().min(1) });

/** What a token must be asked for with, to act for a managed account. */
export async function readAudience(provider: Transport, accountId: string): Promise<string> {
  const path = ["authorization", "v1", "audiences"];
  const json = await provider.call({
    service: "platform",
    method: "POST",
    path,
    body: { accountId },
  });
  const response = audienceResponse.safeParse(json).data;
  if (!response) throw unreadableResponse("an audience");
  return response.audience;
}

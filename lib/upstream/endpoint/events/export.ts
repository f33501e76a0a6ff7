import { z } from "zod";
import type { EventType } from "@/lib/model/event";
import type { EndpointClient } from "@/lib/upstream/endpoint/client";
import { unreadableAnswer } from "@/lib/upstream/failure";
import { integer, readEach } from "@/lib/upstream/lenient";
import { readRecord, type WireRecord } from "@/lib/upstream/pages";
import { typeCode } from "./codes";

export const MOST_EXPORTED = 3_000;

const exportAnswer = z.union([
  z.null(),
  z.object({ data: z.array(z.unknown()).nullable(), total_items: integer }),
]);

export interface EventExport {
  records: WireRecord[];
  unreadable: number;
  /** The export has no second page, so what it left out cannot be asked for. */
  cutOff: boolean;
}

export async function exportEvents(
  client: EndpointClient,
  type: EventType,
  { days, hostName, withinMs }: { days: 1 | 7; hostName?: string; withinMs?: number },
): Promise<EventExport> {
  const answer = exportAnswer.safeParse(
    await client.call({
      method: "GET",
      path: ["securityevents", String(typeCode(type)), "export", String(days)],
      query: { hostname: hostName && Buffer.from(hostName).toString("base64") },
      withinMs,
    }),
  );
  if (!answer.success) throw unreadableAnswer("a list of events");
  const all = answer.data?.data ?? [];
  // Types 1 to 5 and 19 have an `event_id`, and the others an `id`.
  const members =
    typeCode(type) <= 5 || type === "networkAttack" ? ["event_id", "id"] : ["id", "event_id"];
  const { items, unreadable } = readEach(all, (one) =>
    members.map((member) => readRecord(one, member)).find(Boolean),
  );
  return {
    records: items.map(({ id, raw }) => ({ id: `${type}-${id}`, raw })),
    unreadable,
    cutOff: all.length >= MOST_EXPORTED || (answer.data?.total_items ?? 0) > all.length,
  };
}

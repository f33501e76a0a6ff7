import { z } from "zod";
import type { EventType } from "@/lib/model/events/event";
import type { EndpointClient } from "@/lib/upstream/endpoint/client";
import { MAX_PAGE_SIZE } from "@/lib/upstream/endpoint/page-size";
import { isRefusedQuery, unreadableResponse } from "@/lib/upstream/failure";
import { integer, readEach } from "@/lib/upstream/lenient";
import { readRecord, type PageConsumer, type WireRecord } from "@/lib/upstream/pages";
import { typeCode } from "./codes";

/** Newer responses leave null fields out. An object with other fields is not taken for empty. */
const nothing = z.union([
  z.null().optional(),
  z.strictObject({ total_items: z.null().optional() }),
  z.object({ total_items: z.literal(0) }),
]);

const exportResponse = z.union([
  z.object({ data: z.array(z.unknown()).nullable(), total_items: integer }),
  nothing.transform(() => ({ data: null, total_items: null })),
]);

interface ExportRequest {
  days: 1 | 7;
  hostName?: string;
  withinMs?: number;
}

interface ExportPage {
  records: WireRecord[];
  unreadable: number;
  /** It may count the whole export, or only this page. */
  total: number;
  /** The size that was asked for. */
  top: number;
}

export interface ExportSummary {
  unreadable: number;
  /** There are more events, or may be, and the upstream does not page to them. */
  cutOff: boolean;
}

async function exportPage(
  client: EndpointClient,
  type: EventType,
  { days, hostName, withinMs }: ExportRequest,
  skip: number,
): Promise<ExportPage> {
  const path = ["securityevents", String(typeCode(type)), "export", String(days)];
  const hostname = hostName && Buffer.from(hostName).toString("base64");
  const { json, top = MAX_PAGE_SIZE } = await client.exportSize.ask(async (top) => {
    const query = { hostname, top, skip: skip === 0 ? undefined : skip };
    return { top, json: await client.call({ method: "GET", path, query, withinMs }) };
  });
  const response = exportResponse.safeParse(json).data;
  if (!response) throw unreadableResponse("a list of events");
  // Types 1 to 5 and 19 have an `event_id`, and the others an `id`.
  const fields =
    typeCode(type) <= 5 || type === "networkAttack" ? ["event_id", "id"] : ["id", "event_id"];
  const { items, unreadable } = readEach(response.data ?? [], (one) =>
    fields.map((field) => readRecord(one, field)).find(Boolean),
  );
  const records = items.map(({ id, raw }) => ({ id: `${type}-${id}`, raw }));
  return { records, unreadable, total: response.total_items ?? 0, top };
}

/** Hands each page to `take`, until the export ends or stops giving anything new. */
export async function exportEvents(
  client: EndpointClient,
  type: EventType,
  request: ExportRequest,
  take: PageConsumer,
): Promise<ExportSummary> {
  const ids = new Set<string>();
  let [read, unreadable, total, lastSize] = [0, 0, 0, Infinity];
  for (;;) {
    const skip = read;
    const page = await take(() => exportPage(client, type, request, skip)).catch(
      (error: unknown) => {
        if (skip > 0 && isRefusedQuery(error)) return null;
        throw error;
      },
    );
    total = Math.max(total, page?.total ?? 0);
    const size = page ? page.records.length + page.unreadable : 0;
    // It is unknown whether `skip` works past the limit, so ending exactly at the limit may mean
    // truncation.
    if (page && size === 0) return { unreadable, cutOff: total > read || read === MAX_PAGE_SIZE };

    const known = ids.size;
    for (const { id } of page?.records ?? []) ids.add(id);
    // Events that arrive between two calls make even a repeated page partly new.
    const isRepeated = size >= lastSize && ids.size - known < size / 2;
    if (!page || isRepeated)
      return { unreadable, cutOff: total > read || read >= (page?.top ?? 0) };

    read += size;
    unreadable += page.unreadable;
    lastSize = size;
    // A round number of records may be a smaller limit that the upstream applies silently.
    if (total <= read && size % 100 !== 0) return { unreadable, cutOff: false };
  }
}

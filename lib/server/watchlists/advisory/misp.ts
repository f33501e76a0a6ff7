import { z } from "zod";
import type { IndicatorType } from "@/lib/model/watchlists/indicator";
import type { Findings } from "./findings";

/** Older servers write a flag as "0" or "1". */
const flag = z.union([z.boolean(), z.coerce.string().pipe(z.stringbool())]).nullish();
const attribute = z.object({
  type: z.string().trim().toLowerCase(),
  value: z.string(),
  to_ids: flag,
  deleted: flag,
});
const attributes = z.array(z.unknown()).nullish();

const event = z.object({
  info: z.string().nullish(),
  Attribute: attributes,
  Object: z.array(z.object({ Attribute: attributes, deleted: flag })).nullish(),
});
type MispEvent = z.infer<typeof event>;

const oneEvent = z.union([
  z.object({ Event: event }).transform(({ Event }) => Event),
  event.refine((bare) => bare.Attribute ?? bare.Object),
]);
const events = z.union([oneEvent.transform((one) => [one]), z.array(oneEvent).min(1)]);
const container = z.union([
  z.object({ response: events }).transform(({ response }) => response),
  events,
]);

export function mispEventsIn(json: unknown): MispEvent[] | undefined {
  return container.safeParse(json).data;
}

const types = new Map<string, IndicatorType>([
  ["md5", "hash"],
  ["sha1", "hash"],
  ["sha256", "hash"],
  ["ip", "address"],
  ["ip-src", "address"],
  ["ip-dst", "address"],
  ["domain", "domain"],
  ["hostname", "domain"],
  ["url", "url"],
  ["uri", "url"],
  ["vulnerability", "cve"],
]);

/** A joined type, such as `filename|sha256`, has a joined value. A file's name may hold a bar too. */
function partsOf(type: string, value: string): [kind: string, value: string][] {
  const [first = "", second] = (type === "malware-sample" ? "filename|md5" : type).split("|");
  const bar = value.lastIndexOf("|");
  if (second === undefined || bar < 0) return [[first, value]];
  return [
    [first, value.slice(0, bar)],
    [second, value.slice(bar + 1)],
  ];
}

function readAttribute(
  { type, value, to_ids, deleted }: z.infer<typeof attribute>,
  isInDeletedObject: boolean,
  found: Findings,
): void {
  if (deleted || isInDeletedObject) {
    found.leaveOut("withdrawn", value);
    return;
  }
  const parts = partsOf(type, value);
  if (!parts.some(([kind]) => types.has(kind))) found.leaveOut("kind", type);
  for (const [kind, part] of parts) {
    const known = types.get(kind);
    if (known) found.add(known, part, to_ids === false ? "Not marked for detection" : null);
  }
}

/** Returns the event's title, if there is only one. */
export function readMisp(all: MispEvent[], found: Findings): string | null {
  let place = 0;
  for (const { Attribute, Object: objects } of all) {
    for (const holder of [{ Attribute, deleted: false }, ...(objects ?? [])]) {
      for (const entry of holder.Attribute ?? []) {
        const { data } = attribute.safeParse(entry);
        place += 1;
        if (data) readAttribute(data, holder.deleted === true, found);
        else found.leaveOut("damaged", `attribute ${place}`);
      }
    }
  }
  return all.length === 1 ? (all[0]?.info ?? null) : null;
}

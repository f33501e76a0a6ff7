import { findDevices } from "@/lib/db/devices/devices";
import type { Device } from "@/lib/model/devices/device";
import type { IndicatorContext, Matches } from "@/lib/model/investigation/incident-context";
import type { RecordKey } from "@/lib/model/lists/list";
import { mergedFreshness } from "@/lib/model/overview/figures";
import type { Context } from "@/lib/server/core/context";
import { withReasons } from "@/lib/server/devices/isolation-reasons";
import { lookupsIn, term } from "./lookup";

const SHOWN = 3;

/** RFC 1918, loopback, link-local and unique local addresses. */
const privateAddress =
  /^(10\.|127\.|169\.254\.|192\.168\.|172\.(1[6-9]|2\d|3[01])\.|f[cd]\w\w:|fe[89ab]\w:|::1$)/i;

/**
 * The search itself cannot leave them out: it knows only ids, and a record with the same id in
 * another account is a match worth having.
 */
function without<Item extends RecordKey>(
  own: readonly RecordKey[],
  matches: Matches<Item>,
): Matches<Item> {
  const isOwn = (item: Item): boolean =>
    own.some(({ account, id }) => account === item.account && id === item.id);
  return { ...matches, items: matches.items.filter((item) => !isOwn(item)).slice(0, SHOWN) };
}

type Indicator = Pick<IndicatorContext, "kind" | "value">;

async function readDevices(context: Context, keys: Matches<RecordKey>): Promise<Matches<Device>> {
  const found = await Promise.all(
    keys.items.map(({ account, id }) => findDevices(context.db, account, [id])),
  );
  return {
    ...keys,
    items: await withReasons(
      context,
      found.flatMap((one) => [...one.values()]),
    ),
  };
}

/** Where else each hash and address has been seen, in every account that the person can access. */
export async function indicatorsAround(
  context: Context,
  incident: RecordKey,
  ownDevices: readonly RecordKey[],
  indicators: readonly Indicator[],
): Promise<IndicatorContext[]> {
  const here = lookupsIn(context, incident.account, "here");
  const everywhere = lookupsIn(context, incident.account, "everywhere");
  const found: IndicatorContext[] = [];

  /**
   * One file has an MD5 and a SHA-256. The second is not searched for if it would find nothing
   * more.
   */
  async function twinOf({ kind, value }: Indicator): Promise<IndicatorContext | undefined> {
    const others = found.filter((one) => one.kind === "hash" && one.value.length !== value.length);
    for (const other of kind === "hash" ? others : []) {
      const either = term("hash", other.value, value);
      const { incidents, events } = everywhere;
      if (
        (await incidents.count(either)).total === other.incidents.total &&
        (await events.count(either)).total === other.events.total
      )
        return other;
    }
    return undefined;
  }

  async function lookUp({ kind, value }: Indicator): Promise<IndicatorContext> {
    // The same private address in another account is another machine.
    const lookups = kind === "address" && privateAddress.test(value) ? here : everywhere;
    const q = term(kind, value);
    const seenOn = term("indicator", value);
    const incidents = await lookups.incidents.find(q, { limit: SHOWN + 1, sort: "-timestamp" });
    const events = await lookups.events.count(q);
    const keys = await lookups.devices.keys(kind === "address" ? `${seenOn} OR ${q}` : seenOn);
    const devices = await readDevices(context, without(ownDevices, keys));
    return {
      kind,
      value,
      twins: [],
      incidents: without([incident], incidents),
      events,
      // A device is found through its incidents and events, so it is missing where they are.
      devices: { ...devices, ...mergedFreshness([devices, incidents, events]) },
    };
  }

  for (const indicator of indicators) {
    const twin = await twinOf(indicator);
    if (twin) twin.twins.push(indicator.value);
    else found.push(await lookUp(indicator));
  }
  return found;
}

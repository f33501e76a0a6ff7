import { z } from "zod";
import { fromJson } from "@/lib/db/engine/columns";
import { findInAccounts } from "@/lib/db/sync/mirror-records";
import type { Freshness } from "@/lib/model/lists/list";
import { MINUTE } from "@/lib/model/time/time";
import type { ActorContext } from "@/lib/server/core/context";
import type { EndpointClient } from "@/lib/upstream/endpoint/client";
import { mirrorCoverage } from "./freshness";
import type { MirroredResource } from "./resource";

interface Figure<Value> extends Pick<MirroredResource, "name" | "noun" | "lists"> {
  value: z.ZodType<Value>;
  /** The lengths in days that it is kept for, if it has a period. */
  periods?: readonly number[];
  /** How many calls one read makes, if not one. */
  calls?: number;
  read: (endpoint: EndpointClient, days: number) => Promise<Value>;
}

export interface MirroredFigure<Value> extends MirroredResource {
  /** Its value in each account that it has been read for. */
  stored: (
    context: ActorContext,
    request: { account?: string | undefined; days?: number },
  ) => Promise<Freshness & { values: Map<string, Value> }>;
}

/** A dashboard's figure, kept for each account so that a sum over accounts costs no call. */
export function mirroredFigure<Value>(figure: Figure<Value>): MirroredFigure<Value> {
  const { name, noun, lists, periods, calls = 1, read } = figure;
  const stored = z.object({ value: figure.value });
  const noTable = (): Promise<void> => Promise.resolve();
  const resource: MirroredFigure<Value> = {
    name,
    noun,
    lists,
    passEveryMs: 5 * MINUTE,
    goneAfter: Infinity,
    async readAll({ endpoint }, take) {
      for (const days of periods ?? [0]) {
        await take(async () => ({
          calls,
          records: [{ id: String(days), raw: { value: await read(endpoint, days) } }],
        }));
      }
      return { ids: new Set(), unreadable: 0, shortfall: null };
    },
    toItem: (_key, raw) => raw,
    save: noTable,
    remove: noTable,
    async stored(context, { account, days }) {
      const { scope, asOf, incomplete } = await mirrorCoverage(context, [resource], account);
      const records = await findInAccounts(context.db, scope, name, String(periods ? days : 0));
      const values = records.map((one) => [one.account, fromJson(stored, one.raw).value] as const);
      return { values: new Map(values), asOf, incomplete };
    },
  };
  return resource;
}

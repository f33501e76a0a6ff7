import { accountsIn } from "@/lib/db/connections/connections";
import { licenceSource } from "@/lib/db/reports/licence-list";
import type { Licence } from "@/lib/model/devices/deployment";
import { usageOf, type ListedLicence } from "@/lib/model/reports/licence-list";
import { reachableAccounts } from "@/lib/server/core/accounts/accounts";
import type { ActorContext } from "@/lib/server/core/context";
import type { ServedList } from "@/lib/server/core/lists/served-list";
import { coverage, mirrorCoverage, type Coverage } from "@/lib/server/core/sync/freshness";
import { mirroredLicences } from "@/lib/server/overview/mirror";

const unknown = {
  product: null,
  type: null,
  assigned: null,
  unassigned: null,
  total: null,
  devicesWithout: null,
  overused: null,
  expires: null,
  nextEnd: null,
  ending: null,
  contracts: [],
};

function rowsOf(
  { account, switchedOff, missingData }: Coverage,
  stored: Licence[] | undefined,
  now: number,
): ListedLicence[] {
  const note = missingData.map(({ reason }) => reason).join(" ") || null;
  if (stored?.length && !switchedOff) {
    return stored.map((licence, index) => ({
      account,
      id: String(index + 1),
      state: "licensed",
      ...licence,
      ...usageOf(licence, now),
      note,
    }));
  }
  const lacksService = missingData.some(({ noAccess }) => noAccess);
  const state = lacksService ? "noService" : stored ? "noLicence" : "notRead";
  return [{ account, id: "1", state, ...unknown, note }];
}

/** Every account has a row, so that one that is missing cannot be overlooked, in a CSV either. */
export async function servedLicences(context: ActorContext): Promise<ServedList<ListedLicence>> {
  const { db, actor, now } = context;
  const { parts } = await coverage(context, actor.scope, [mirroredLicences]);
  const { values } = await mirroredLicences.stored(context, {});
  const rows = parts.flatMap((part) => rowsOf(part, values.get(part.account), now()));
  const names = new Map((await accountsIn(db, actor.scope)).map(({ id, name }) => [id, name]));
  return {
    source: licenceSource(db, rows, names),
    async coverage(reader, only) {
      const { asOf, incomplete } = await mirrorCoverage(reader, [mirroredLicences], only);
      // Unlike in other lists, the accounts that lack the service stay in scope.
      const { scope } = await reachableAccounts(db, reader.actor.scope, only);
      return { scope, asOf, incomplete };
    },
    csv: [
      "account",
      "state",
      "product",
      "type",
      "assigned",
      "unassigned",
      "total",
      "devicesWithout",
      "overused",
      "nextEnd",
      "expires",
      "ending",
      "note",
    ],
  };
}

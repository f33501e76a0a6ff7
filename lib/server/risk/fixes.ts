import type { ListQuery as ListRequest } from "@/lib/api/list-route";
import { accountsIn } from "@/lib/db/connections/connections";
import { facetOf } from "@/lib/db/lists/facets";
import { fixParts } from "@/lib/db/risk/fix-parts";
import { fixesByAccount, fixSource } from "@/lib/db/risk/fixes";
import { ACCOUNT, type Freshness, type ListPage } from "@/lib/model/lists/list";
import { mergedFreshness } from "@/lib/model/overview/figures";
import { commonScope, type AccountScope } from "@/lib/model/people/people";
import { fixList, type Fix } from "@/lib/model/risk/fix";
import { accountChoices, requiredAccounts } from "@/lib/model/search/account-terms";
import { mentions } from "@/lib/model/search/parse";
import type { ActorContext, Context } from "@/lib/server/core/context";
import { readSearch, withAccountNames } from "@/lib/server/core/lists/read-search";
import { openList, serveList } from "@/lib/server/core/lists/serve-list";
import type { ServedList } from "@/lib/server/core/lists/served-list";
import { mirrorCoverage } from "@/lib/server/core/sync/freshness";
import { mirroredDevices, mirroredProtection } from "@/lib/server/devices/mirror";
import { mirroredFactors, mirroredRiskLevels } from "@/lib/server/devices/risk";
import { mirroredPatches, missingExploitedList } from "@/lib/server/patches/lists";
import { detectedRisks } from "./mirror";

const sources = [mirroredPatches, mirroredDevices, mirroredProtection, mirroredFactors];
/** An account may choose its protected devices by their risk. */
const follows = [...sources, mirroredRiskLevels].map(({ name }) => name);

/** A row adds up its accounts, so the list is made anew for those in view. */
async function servedFixes(
  context: ActorContext,
  account: string | undefined,
  named: AccountScope = "all",
  byAccount: boolean = false,
): Promise<ServedList<Fix>> {
  const { db, actor, now } = context;
  const scope = commonScope((await mirrorCoverage(context, sources, account)).scope, named);
  const { values: reported } = await detectedRisks.stored(context, { account });
  const choices = accountChoices(await accountsIn(db, actor.scope));
  const view = {
    parts: await fixParts(context, scope, reported, now()),
    chosen: account === undefined ? named : [account],
    nameOf: (id: string) => choices.get(id)?.value ?? id,
    follows,
  };
  return {
    source: byAccount ? fixesByAccount(view) : await fixSource(context, view),
    async coverage(reader, only, search) {
      const covered = await mirrorCoverage(reader, sources, only);
      const severities = await detectedRisks.stored(reader, { account: only });
      const { asOf, incomplete } = mergedFreshness([covered, severities]);
      // Each row says that the list is missing, but a search for exploited flaws would find no row.
      const needsList = mentions(search, "exploited") || mentions(search, "ransomware");
      const unlisted = needsList ? await missingExploitedList(db, covered.scope) : [];
      return { ...covered, asOf, incomplete: [...incomplete, ...unlisted] };
    },
    accountsOf: ({ accounts }) => accounts,
    csv: [
      "title",
      "why",
      "kind",
      "value",
      "severity",
      "exploited",
      "ransomware",
      "cves",
      "devices",
      "servers",
      "protectedDevices",
      "accounts",
    ],
  };
}

export async function serveFixes(
  context: Context,
  request: ListRequest,
): Promise<ListPage<Fix> | Response> {
  const { account, q } = request;
  const named = requiredAccounts(await readSearch(context, fixList, q));
  const page = await serveList(context, await servedFixes(context, account, named), request);
  if (page instanceof Response || !page.facets?.[ACCOUNT]) return page;
  // A row counts in each of its accounts, as it would stand there alone.
  const { query } = await openList(
    context,
    await servedFixes(context, account, "all", true),
    request,
  );
  page.facets[ACCOUNT] = await withAccountNames(context, await facetOf(query, ACCOUNT));
  return page;
}

/** What one account should do first. Nothing in it names another. */
export async function firstFixesOf(
  context: ActorContext,
  account: string,
  limit: number,
): Promise<Freshness & { items: Fix[] }> {
  const served = await servedFixes(context, account);
  const { query, asOf, incomplete } = await openList(context, served, { q: "", account });
  return { items: (await query.page({ limit })).items, asOf, incomplete };
}

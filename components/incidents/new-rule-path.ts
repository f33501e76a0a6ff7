import { incidentList } from "@/lib/model/incidents/incident-list";
import { cleared, filterOf, withoutPeriod } from "@/lib/model/search/edit";

/**
 * The rule editor, filled in with a search of the queue. A rule acts on what arrives next, so the
 * period goes. So does the status, which would hide from the preview what people have judged.
 */
export function newRulePath(
  search: string,
  account: string | undefined,
  more: Record<string, string> = {},
): string {
  const q = cleared(
    filterOf(withoutPeriod(search, incidentList) ?? search, incidentList, "status"),
  );
  return `/rules/new?${new URLSearchParams({ q, ...(account && { account }), ...more }).toString()}`;
}

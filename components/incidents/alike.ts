import type { IncidentDetail } from "@/lib/model/incidents/incident";
import { openIncidentsQuery } from "@/lib/model/incidents/incident-list";
import { quote } from "@/lib/model/search/tokens";

type Likeness = Pick<IncidentDetail, "rule" | "type" | "summary" | "threatDetails" | "entities">;

/** Leaves the rest of a search well within its limit. */
const longestValue = 500;

function term(prefix: string, value: string | null | undefined): string[] {
  return value && value.length <= longestValue ? [prefix + quote(value)] : [];
}

/**
 * The search, within an incident's own account, for the open ones like it: the same rule, and the
 * same hash if it has one. Without a rule, it uses the type and the summary together.
 */
export function searchForAlike(incident: Likeness): string {
  const { rule, type, summary, threatDetails, entities } = incident;
  const fields = [...threatDetails, ...entities.flatMap((entity) => entity.threatDetails)];
  const hash = term("hash:", fields.find(({ kind }) => kind === "hash")?.value);
  const byRule = term("rule:", rule);
  const phrase = `"${summary.slice(0, longestValue).replace(/["“”]/g, '""')}"`;
  const kind = byRule.length > 0 ? byRule : [...term("type:", type), phrase];
  return [openIncidentsQuery, ...kind, ...hash].join(" ");
}

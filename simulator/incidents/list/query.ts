import { Refusal } from "@/simulator/http/refusal";
import type { Row } from "@/simulator/incidents/records";
import { asKey, compareKeys, keyReader, parseKey } from "./keys";

export type Matcher = (row: Row) => boolean;

const term = /\s*(\w+):(>=|<=|>|<|)(?:"([^"]*)"|([^\s"&]+))(?:\s*(&&)|\s+(OR)\s|\s*$)/gy;

function holds(operator: string, order: number): boolean {
  if (order === 0) return operator === "" || operator.endsWith("=");
  return operator.startsWith(order > 0 ? ">" : "<");
}

function termMatcher(field: string, operator: string, text: string): Matcher {
  const wanted = parseKey(field, text);
  const read = keyReader(field, 1);
  return (row) => {
    const stored = row.members[field];
    const keys = Array.isArray(stored) ? stored.map(asKey) : [read(row)];
    return keys.some((key) => holds(operator, compareKeys(key, wanted)));
  };
}

/** Terms of the form `field:value`, joined by `&&` and by `OR`, which binds less tightly. */
export function parseQuery(query: string, fields: readonly string[]): Matcher {
  let conjunction: Matcher[] = [];
  const alternatives = [conjunction];
  for (const [, field = "", operator = "", quoted, bare = "", and, or] of query.matchAll(term)) {
    if (!fields.includes(field)) throw new Refusal(400, `query names an unknown field, ${field}.`);
    conjunction.push(termMatcher(field, operator, quoted ?? bare));
    if (or) alternatives.push((conjunction = []));
    else if (!and) return (row) => alternatives.some((all) => all.every((match) => match(row)));
  }
  throw new Refusal(400, "query must be terms such as threatScore:>5, joined by && or OR.");
}

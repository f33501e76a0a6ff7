import { expect, test } from "vitest";
import { incidentList } from "@/lib/model/incidents/incident-list";
import { filled, slotAt, suggestionsFor } from "./suggest";

const hosts = ["FIN-LT-014", "Edge firewall"].map((value) => ({ value, label: value, count: 2 }));

/** `|` marks the caret. */
function completions(marked: string) {
  const query = marked.replace("|", "");
  const slot = slotAt(query, marked.indexOf("|"), incidentList);
  if (!slot) return [];
  return suggestionsFor(slot, incidentList, hosts).map(({ text }) => {
    const result = filled(query, slot, text);
    return `${result.query.slice(0, result.caret)}|${result.query.slice(result.caret)}`;
  });
}

test.each([
  ["sev|", ["severity:|"]],
  ["lsass (-h|", ["lsass (-host:|", "lsass (-hash:|"]],
  ["sev|erity:high", ["severity:|high"]],
  ["severity:high,cr|", ["severity:high,critical |"]],
  ["status:cl|x lsass", ["status:closed| lsass"]],
  ["host:fi|", ["host:FIN-LT-014 |", 'host:"Edge firewall" |']],
  ['host:"a b",edge|', ['host:"a b","Edge firewall" |']],
  ["after:2|", ["after:24h |"]],
])("%s can become %j", (marked, expected) => {
  expect(completions(marked)).toEqual(expected);
});

test.each(["severity:high|", '"a sev|', "C:\\Users\\s|", "score:|", "ransom|"])(
  "nothing is offered for %s",
  (marked) => {
    expect(completions(marked)).toEqual([]);
  },
);

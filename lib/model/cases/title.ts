import { counted, shortened } from "@/lib/model/text/words";

/** "Ransomware: mass file encryption" is "Ransomware". A colon in `C:\` or a URL cuts nothing. */
function headline(summary: string): string {
  const end = summary.indexOf(": ");
  return shortened((end > 0 ? summary.slice(0, end) : summary).trim(), 100);
}

/** `hosts` begins with the device of the worst incident. */
export function titleOf(worstSummary: string, hosts: readonly string[]): string {
  const [first] = hosts;
  const threat = headline(worstSummary);
  if (first === undefined) return threat;
  const place = ` on ${shortened(first, 60)}`;
  const start = threat.toLowerCase().endsWith(place.toLowerCase()) ? threat : threat + place;
  return hosts.length === 1 ? start : `${start} and ${counted(hosts.length - 1, "more device")}`;
}

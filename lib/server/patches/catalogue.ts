// Reads the JSON file in which CISA publishes its Known Exploited Vulnerabilities Catalog.
import { z } from "zod";
import type { NewFlaw } from "@/lib/db/patches/exploited-list";
import { limits } from "@/lib/model/limits";
import { problem, type Problem } from "@/lib/model/problem";
import { formatCount, shortened } from "@/lib/model/text/words";

export interface Catalogue {
  version: string | null;
  releasedAt: number | null;
  flaws: NewFlaw[];
}

const words = z
  .string()
  .transform((text) => shortened(text.replace(/[\p{Cc}\p{Cs}]/gu, " ").trim(), 200) || null)
  .catch(null);

const time = z
  .union([z.iso.datetime({ offset: true }), z.iso.date()])
  .transform((text): number | null => Date.parse(text))
  .catch(null);

const file = z.object({
  catalogVersion: words,
  dateReleased: time,
  vulnerabilities: z.array(z.unknown()),
});

/** Only the id is required. */
const entry = z.object({
  cveID: z
    .string()
    .trim()
    .toUpperCase()
    .regex(/^CVE-\d{4}-\d{4,19}$/),
  vendorProject: words,
  product: words,
  vulnerabilityName: words,
  dateAdded: time,
  dueDate: time,
  knownRansomwareCampaignUse: words,
});

const otherFormats = [
  [/^$/, "is empty"],
  [/^</, "is a web page or XML, and not JSON"],
  [/^%PDF/, "is a PDF, and not JSON"],
  [/^"?cveID"?,/, "is the CSV edition of the list, and Parapet reads the JSON one"],
  [/^[[{]/, "is damaged or cut off: it is not valid JSON"],
] as const;

const refused = (cause: string): Problem => problem(400, `The file ${cause}.`);

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    const start = text.trimStart();
    throw refused(otherFormats.find(([pattern]) => pattern.test(start))?.[1] ?? "is not JSON");
  }
}

/** One bad entry refuses the file, since a flaw that was left out would read as not exploited. */
export function readCatalogue(text: string): Catalogue {
  const { data } = file.safeParse(parseJson(text));
  if (!data) throw refused("is not CISA's list: it has no array named vulnerabilities");
  const { catalogVersion, dateReleased, vulnerabilities } = data;
  if (vulnerabilities.length === 0) throw refused("lists no flaws");
  if (vulnerabilities.length > limits.exploitedFlaws)
    throw refused(`is past the limit of ${formatCount(limits.exploitedFlaws)} flaws`);

  const flaws = new Map<string, NewFlaw>();
  for (const [index, unread] of vulnerabilities.entries()) {
    const { data: flaw } = entry.safeParse(unread);
    if (!flaw) throw refused(`is damaged: entry ${formatCount(index + 1)} has no valid cveID`);
    const byRansomware = flaw.knownRansomwareCampaignUse?.toLowerCase() === "known";
    flaws.set(flaw.cveID, {
      cve: flaw.cveID,
      vendor: flaw.vendorProject,
      product: flaw.product,
      name: flaw.vulnerabilityName,
      addedAt: flaw.dateAdded,
      dueAt: flaw.dueDate,
      ransomware: byRansomware ? 1 : (flaws.get(flaw.cveID)?.ransomware ?? 0),
    });
  }
  return { version: catalogVersion, releasedAt: dateReleased, flaws: [...flaws.values()] };
}

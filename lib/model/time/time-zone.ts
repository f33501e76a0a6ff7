/** What people mean by an abbreviation that the runtime takes for another place, or does not know. */
const zonesMeant = new Map(
  Object.entries({
    BST: "Europe/London",
    IST: "Asia/Kolkata, Europe/Dublin or Asia/Jerusalem",
    "EST EDT ET": "America/New_York",
    CST: "America/Chicago or Asia/Shanghai",
    "CDT CT": "America/Chicago",
    "MST MDT MT": "America/Denver or America/Phoenix",
    "PDT PT": "America/Los_Angeles",
    "AST ADT": "America/Halifax or Asia/Riyadh",
    "AKST AKDT": "America/Anchorage",
    "NST NDT": "America/St_Johns",
    ART: "America/Argentina/Buenos_Aires",
    BRT: "America/Sao_Paulo",
    ECT: "America/Guayaquil",
    "CEST MEZ MESZ": "Europe/Berlin",
    EEST: "Europe/Athens",
    WEST: "Europe/Lisbon",
    MSK: "Europe/Moscow",
    SAST: "Africa/Johannesburg",
    GST: "Asia/Dubai",
    "SGT SST": "Asia/Singapore",
    HKT: "Asia/Hong_Kong",
    KST: "Asia/Seoul",
    "ACT AEST AEDT": "Australia/Sydney",
    "NZST NZDT": "Pacific/Auckland",
  }).flatMap(([names, zones]) => names.split(" ").map((name) => [name, zones] as const)),
);

/** Short names that mean to the runtime what they mean to people. */
const plainNames = new Set(
  "UTC UCT GMT CET MET EET WET PST HST JST EAT CAT AET GB NZ PRC ROC ROK".split(" "),
);

function isKnown(timeZone: string): boolean {
  try {
    new Intl.DateTimeFormat("en", { timeZone });
    return true;
  } catch {
    return false;
  }
}

/** Why a zone that a person typed is refused, with what to type instead. */
export function timeZoneError(name: string): string | undefined {
  const upper = name.toUpperCase();
  const meant = zonesMeant.get(upper);
  if (meant) return `"${name}" is an abbreviation, and could be misread. Use ${meant}`;
  const advice = "Use a name such as Europe/Berlin or UTC";
  if (!isKnown(name)) return `"${name}" is not known. ${advice}`;
  const [, sign, hours] = /^ETC\/GMT([+-])([1-9]\d?)$/.exec(upper) ?? [];
  if (sign)
    return `"${name}" is ${hours} h ${sign === "+" ? "behind" : "ahead of"} UTC, against its sign. ${advice}`;
  if (/^[A-Z]{2,3}$/.test(upper) && !plainNames.has(upper))
    return `"${name}" is an abbreviation, and could be misread. ${advice}`;
  return undefined;
}

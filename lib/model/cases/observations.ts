// What an incident says by itself, before the inventory or the account's history is asked. The
// vendor does not list its threat details, so a field is understood by its label and its value.
import { parseAddress } from "@/lib/model/address";
import type { Entity, ThreatField } from "@/lib/model/incidents/incident";
import { decodePowerShell } from "@/lib/model/incidents/powershell";
import { fullestSpellings } from "@/lib/model/investigation/name-matching";
import { refang } from "@/lib/model/search/fold";
import { hasFileExtension, isDistinctive, isWellKnownProgram } from "./file-names";
import { networkName, valuesInPath, valuesInText, type TextValue } from "./text-values";

/** The parts of a listed incident that can tie it to another. */
export interface Report {
  /** Its summary and description. */
  prose: string[];
  user: string | null;
  entities: Entity[];
  threatDetails: ThreatField[];
  searchTokens: string[];
}

export interface Observed extends TextValue {
  /** It was found in text that an attacker could choose, and in no field of its own. */
  byText: boolean;
  /** A well-known program's hash, or the customer's own end of a connection. */
  isOwn: boolean;
}

export interface Observations {
  endpoints: Pick<Entity, "id" | "name">[];
  users: string[];
  values: Observed[];
  /** It is about a connection from outside that was blocked. */
  wasKeptOut: boolean;
}

const MAX_FIELDS = 500;
const MAX_FIELD_LENGTH = 32_768;
const MAX_TEXT_LENGTH = 100_000;
const MAX_ENDPOINTS = 200;
const MAX_USERS = 20;
const MAX_HOST_NAMES = 200;
const MAX_OF_A_KIND = 40;

const userLabel = /\b(user|username|logon|login|upn|recipient|account name)( name)?$/i;
const userDomainLabel = /\b(user|logon|login|account) domain( name)?$/i;
const hostLabel = /\b(host|hostname|computer|machine|device|endpoint|workstation)( name)?$/i;
const domainLabel = /\b(domain|fqdn|sni|dns|site|url|uri|query)( name)?$/i;
const commandLabel = /command|cmd|argument|script|param/i;
const pathLabel = /path|file|process|image|program|module|attachment/i;
/** These describe the kind of threat, or the software that met it. */
const catalogueLabel =
  /\b(version|signature|rule|technique|tactic|mitre|references?|user agent|id|ids|guid|uuid)$|\b(threat|malware|virus|signature|rule) name$/i;

/** `Parent MD5` and `Parent path` are about one file. */
function subjectOf({ label }: ThreatField): string {
  return label.toLowerCase().replace(/\b(md5|sha\d*|\d+|hash|hashes|path|full|image)\b| /g, "");
}

/** Each hash is judged by the path beside it, or by all of the incident's if it has none. */
function wellKnownHashes(groups: ThreatField[][]): (hash: string) => boolean {
  const isPath = ({ label, value }: ThreatField): boolean =>
    !commandLabel.test(label) && /^(?!.*:\/\/).*[\\/]/s.test(value) && hasFileExtension(value);
  const allWellKnown = (paths: ThreatField[]): boolean =>
    paths.length > 0 && paths.every(({ value }) => isWellKnownProgram(value));
  const verdicts = new Map<string, boolean>();
  for (const fields of groups) {
    const paths = fields.filter(isPath);
    const hashes = fields.filter(({ kind }) => kind === "hash").slice(0, MAX_OF_A_KIND);
    for (const hash of hashes) {
      const beside = paths.filter((path) => subjectOf(path) === subjectOf(hash));
      const alike = hashes.filter(({ label }) => label === hash.label);
      const place = alike.indexOf(hash);
      const own = alike.length === beside.length ? beside.slice(place, place + 1) : beside;
      if (own.length > 0) verdicts.set(hash.value.toLowerCase(), allWellKnown(own));
    }
  }
  // A parent's path says nothing of a hash that is not the parent's.
  const paths = groups.flat().filter((field) => isPath(field) && !/parent/i.test(field.label));
  const otherwise = allWellKnown(paths);
  return (hash) => verdicts.get(hash) ?? otherwise;
}

/** The addresses and the site that were attacked, which may well be public. */
function ownSide(
  fields: ThreatField[],
  entities: Entity[],
): { own: Set<string>; isInbound: boolean } {
  const valueOf = (label: RegExp): string =>
    fields.find((one) => label.test(one.label))?.value ?? "";
  const source = parseAddress(valueOf(/\bsource (address|ip)/i));
  const destination = parseAddress(valueOf(/\b(destination|dest) (address|ip)/i));
  const blocked = entities
    .flatMap(({ actionPerformed, recommendedActions }) => [actionPerformed, ...recommendedActions])
    .map((action) => (action?.command === "blockAddress" ? action.parameters.address : null))
    .flatMap((address) => (typeof address === "string" ? (parseAddress(address) ?? []) : []));
  const isBlocked = (address: string | null): boolean => blocked.includes(address ?? "");
  const own = [parseAddress(valueOf(/\blocal (address|ip)/i))];
  if (isBlocked(destination) && !isBlocked(source)) own.push(source);
  let isInbound = false;
  if (isBlocked(source) && !isBlocked(destination)) {
    own.push(destination);
    // From a low port it is a server's answer, and the URL is that server's.
    isInbound = Number(valueOf(/\bsource port/i)) > Number(valueOf(/\b(destination|dest) port/i));
    if (isInbound) {
      const site = valuesInPath(valueOf(/^url$/i)).find(({ kind }) => kind === "domain");
      own.push(site?.value ?? null);
    }
  }
  return { own: new Set(own.filter((value) => value !== null)), isInbound };
}

type Found = TextValue & { byText: boolean };

const firm = (values: TextValue[]): Found[] =>
  values.map((one) => ({ ...one, byText: one.kind === "file" }));
const loose = (values: TextValue[]): Found[] => values.map((one) => ({ ...one, byText: true }));

function inCommand(text: string): Found[] {
  const script = decodePowerShell(text);
  return loose([...valuesInText(text, false), ...valuesInText(script ?? "", false)]);
}

function inField({ label, value, kind }: ThreatField): Found[] {
  if (kind === "hash") return firm([{ kind, value: value.toLowerCase() }]);
  if (catalogueLabel.test(label) || userLabel.test(label) || userDomainLabel.test(label)) return [];
  if (commandLabel.test(label)) return inCommand(value);
  const plain = refang(value).trim();
  const isOneName = /^(?!\d+$)[^\s/\\@]+$/.test(plain) && !hasFileExtension(plain);
  if (isOneName && (hostLabel.test(label) || domainLabel.test(label) || parseAddress(plain)))
    return firm(networkName(plain));
  if (/\b(sender|from)\b/i.test(label) && plain.includes("@"))
    return loose(networkName(plain.slice(plain.lastIndexOf("@") + 1).replace(">", "")));
  // The firewall saw where a URL led, so its host is more than text.
  if (domainLabel.test(label) || /^\w+:\/\/\S+$/.test(plain)) return firm(valuesInPath(plain));
  return pathLabel.test(label) ? loose(valuesInPath(plain)) : inCommand(plain);
}

/** Cuts the texts so that their sum is bounded, the shortest first so that padding hides none. */
function withinBudget(fields: ThreatField[]): ThreatField[] {
  let left = MAX_TEXT_LENGTH;
  const distinct = new Map(fields.map((field) => [`${field.label}\n${field.value}`, field]));
  return [...distinct.values()]
    .sort((a, b) => a.value.length - b.value.length)
    .map((field) => {
      const value = field.value.slice(0, Math.min(left, MAX_FIELD_LENGTH));
      left -= value.length;
      return { ...field, value };
    });
}

/** One of each, the firm ones first, and no more than a fixed number of any kind. */
function distinctValues(found: Found[]): Found[] {
  const byKind = new Map<string, Map<string, Found>>();
  for (const one of found.toSorted((a, b) => Number(a.byText) - Number(b.byText))) {
    const kept = byKind.get(one.kind) ?? new Map<string, Found>();
    byKind.set(one.kind, kept);
    const key = one.value.toLowerCase();
    const limit = one.kind === "host" ? MAX_HOST_NAMES : MAX_OF_A_KIND;
    if (!kept.has(key) && kept.size < limit) kept.set(key, one);
  }
  const names = [...(byKind.get("file")?.keys() ?? [])];
  // Splitting `Invoice 0412.docx` into words also gives `0412.docx`.
  const isFile = (name: string): boolean =>
    isDistinctive(name) && !names.some((whole) => whole.endsWith(` ${name.toLowerCase()}`));
  return [...byKind.values()]
    .flatMap((kept) => [...kept.values()])
    .filter(({ kind, value }) => kind !== "file" || isFile(value));
}

function usersOf(user: string | null, fields: ThreatField[]): string[] {
  const domain = fields.find(({ label }) => userDomainLabel.test(label))?.value;
  const named = fields.filter(({ label }) => userLabel.test(label)).map(({ value }) => value);
  const spellings = [...new Set([user ?? "", ...named])].slice(0, MAX_USERS);
  const isBare = (name: string): boolean => name !== "" && !/[\\@]/.test(name);
  return fullestSpellings(
    spellings.map((name) => (domain && isBare(name) ? `${domain}\\${name}` : name)),
  );
}

export function observe(report: Report): Observations {
  const entities = report.entities.slice(0, MAX_ENDPOINTS);
  const groups = [report, ...entities].map(({ threatDetails }) =>
    threatDetails.slice(0, MAX_FIELDS),
  );
  const parameters = entities
    .flatMap(({ actionPerformed, recommendedActions }) => [actionPerformed, ...recommendedActions])
    .flatMap((action) => Object.values(action?.parameters ?? {}))
    .filter((value) => typeof value === "string");
  const unlabelled = (label: string, values: string[]): ThreatField[] =>
    values.slice(0, MAX_FIELDS).map((value) => ({ label, value, kind: "text" }));
  const fields = groups.flat().slice(0, MAX_FIELDS);
  const found = withinBudget([
    ...fields,
    ...unlabelled("token", [...parameters, ...report.searchTokens]),
    ...unlabelled("prose", report.prose),
  ]).flatMap((field) => {
    if (field.label === "prose") return loose(valuesInText(field.value, true));
    if (field.label !== "token") return inField(field);
    // The vendor's own hashes and addresses. Its other tokens repeat the text.
    return valuesInPath(field.value).map((one) => ({
      ...one,
      byText: one.kind !== "hash" && one.kind !== "address",
    }));
  });

  const isWellKnown = wellKnownHashes(groups);
  const { own, isInbound } = ownSide(fields, entities);
  const wasBlocked = entities.some((one) => one.actionPerformed?.command.startsWith("block"));
  return {
    endpoints: entities.filter(({ type }) => type === "endpoint"),
    users: usersOf(report.user, fields),
    wasKeptOut: isInbound && wasBlocked,
    values: distinctValues(found).map((one) => ({
      ...one,
      isOwn: one.kind === "hash" ? isWellKnown(one.value) : own.has(one.value),
    })),
  };
}

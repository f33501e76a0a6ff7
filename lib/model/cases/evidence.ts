// Turns what an incident says into clues: values with one spelling, which another may share.
import { addressRange } from "@/lib/model/address";
import { parseLogon, type Logon } from "@/lib/model/investigation/name-matching";
import { fold } from "@/lib/model/search/fold";
import { shortened } from "@/lib/model/text/words";
import type { Observations, Observed } from "./observations";
import type { Reason } from "./reason";

export interface Clue {
  kind: Exclude<Reason["kind"], "person">;
  /** The same in every incident that has this value, however each spells it. */
  key: string;
  value: string;
  /** The id of a device that is in the inventory. */
  device: string | null;
  byText: boolean;
  /** `mention`: the incident only refers to it.  */
  tie: "own" | "mention";
}

export interface Evidence {
  clues: Clue[];
  /** The people that it names, without their domains and without built-in users. */
  users: string[];
}

export interface KnownDevice {
  id: string;
  hostName: string;
}

/** What the inventory says of the ids, names and addresses in some incidents. */
export interface Inventory {
  byId: ReadonlyMap<string, KnownDevice>;
  /** Only names that one device has. */
  byName: ReadonlyMap<string, KnownDevice>;
  byAddress: ReadonlyMap<string, KnownDevice[]>;
  domains: readonly string[];
  /** The account has no devices to read, so only the incidents know their names. */
  isAbsent: boolean;
}

const MAX_VALUE_LENGTH = 260;

function clue(kind: Clue["kind"], key: string, value: string, more: Partial<Clue> = {}): Clue {
  return {
    kind,
    key: `${kind} ${shortened(fold(key), MAX_VALUE_LENGTH)}`,
    value: shortened(value, MAX_VALUE_LENGTH),
    device: null,
    byText: false,
    tie: "own",
    ...more,
  };
}

const ofDevice = ({ id, hostName }: KnownDevice, more: Partial<Clue> = {}): Clue =>
  clue("device", id, hostName, { device: id, ...more });

function endpointClues({ endpoints }: Observations, inventory: Inventory): Clue[] {
  return endpoints.flatMap(({ id, name }) => {
    const known = inventory.byId.get(id) ?? inventory.byName.get(name ?? "");
    if (known) return ofDevice(known);
    const byId = clue("device", id, name ?? id);
    return inventory.isAbsent && name ? [byId, clue("device", `named ${name}`, name)] : byId;
  });
}

/**
 * A firewall's incident is on the devices in its fields, unless it kept a stranger from reaching
 * them: a public server is probed all day. An endpoint's incident only mentions other devices.
 */
function otherDeviceClues(observations: Observations, inventory: Inventory): Clue[] {
  const { endpoints, values, wasKeptOut } = observations;
  const isOnThem = endpoints.length === 0 && !wasKeptOut;
  const named = new Set(values.map(({ value }) => inventory.byName.get(value)?.id));
  const ownNames = new Set(endpoints.map(({ name }) => fold(name ?? "")));
  return values.flatMap(({ kind, value, byText }) => {
    const more = { byText, tie: isOnThem && !byText ? "own" : "mention" } as const;
    if (kind === "address") {
      // An address is leased again, so of several holders only one that is also named counts.
      const holders = inventory.byAddress.get(value) ?? [];
      const meant = holders.length === 1 ? holders : holders.filter(({ id }) => named.has(id));
      return meant.map((device) => ofDevice(device, more));
    }
    if (kind !== "host" || ownNames.has(fold(value))) return [];
    const known = inventory.byName.get(value);
    if (known) return ofDevice(known, more);
    return inventory.isAbsent
      ? clue("device", `named ${value}`, value, { byText, tie: "mention" })
      : [];
  });
}

const builtInName =
  /^(system|systeme|sistema|local ?(system|service)|network ?service|anonymous( logon)?|administrator|administrateur|administrador|admin|guest|user|default(account|user\d*)?|public|root|daemon|nobody|www-data|apache|nginx|iusr|defaultapppool|(dwm|umfd)-\d+|s-1-5-(18|19|20)|unknown|none|null|n\/a|-|.*\$|)$/;
const builtInDomain =
  /^(nt[ -](authority|service|autoritat)|autori\w+ nt|builtin|iis apppool|window manager|font driver host)$/;
const domainEnding = /(\.(co|com|org|net|ac|gov|edu)\.[a-z]{2}|\.onmicrosoft\.com|\.[^.]+)$/;

export function isBuiltInUser({ name, domain }: Logon): boolean {
  return builtInName.test(name) || builtInDomain.test(domain);
}

/**
 * `CORP\ana` is `ana@corp.example` and `ana@corp.acme.example`, and `ana` may be any of them. The
 * looser spellings are mentions, so that they never tie two full ones to each other.
 */
function userClues(spelling: string): Clue[] {
  const { name, domain } = parseLogon(shortened(spelling, MAX_VALUE_LENGTH));
  if (isBuiltInUser({ name, domain })) return [];
  const labels = domain.replace(domainEnding, "").split(".");
  const inDomain = (label: string | undefined, tie: Clue["tie"]): Clue =>
    clue("user", `${name}@${label ?? ""}`, spelling, { tie });
  return [inDomain(labels.at(-1), "own"), inDomain(labels[0], "mention"), inDomain("", "mention")];
}

/** `reserved` has the ranges for documentation, which examples and exercises use as outside ones. */
const outsideRanges = new Set(["unicast", "reserved", "6to4", "teredo", "rfc6052"]);
const publicResolver = /^(8\.8\.8\.8|8\.8\.4\.4|1\.1\.1\.1|1\.0\.0\.1|9\.9\.9\.9)$/;
const insideEnding = /\.(local|localdomain|localhost|lan|internal|intranet|home|corp|arpa)$/;
const everyonesDomain =
  /(^|\.)(microsoft\.com|microsoftonline\.com|windowsupdate\.com|w3\.org|mitre\.org|virustotal\.com|watchguard\.com)$|^(google|gmail|outlook|hotmail|yahoo|icloud)\.com$/;
/** MD5, SHA-1 and SHA-256 of an empty file, and a placeholder. */
const emptyHash = /^(d41d8cd98f00b204|da39a3ee5e6b4b0d|e3b0c44298fc1c14|0+$)/;

function isTelling(
  { kind, value, byText, isOwn }: Observed,
  inventory: Inventory,
  own: string[],
): boolean {
  if (isOwn) return false;
  if (kind === "hash") return !emptyHash.test(value);
  if (kind === "file") return true;
  if (kind === "address") {
    // In text, `4.0.0.0` is a version or a network.
    if (byText && value.endsWith(".0")) return false;
    const isOutside = outsideRanges.has(addressRange(value) ?? "") && !publicResolver.test(value);
    return isOutside && !inventory.byAddress.has(value);
  }
  const isInside = insideEnding.test(value) || own.some((one) => `.${value}`.endsWith(`.${one}`));
  return !isInside && !inventory.byName.has(value) && !everyonesDomain.test(value);
}

export function evidenceOf(observations: Observations, inventory: Inventory): Evidence {
  const { users, values } = observations;
  const userDomains = users.map((user) => parseLogon(user).domain);
  const ownDomains = [...inventory.domains, ...userDomains].filter((one) => one.includes("."));
  const all = [
    ...endpointClues(observations, inventory),
    ...otherDeviceClues(observations, inventory),
    ...users.flatMap(userClues),
    ...values.flatMap((one) => {
      const { kind, value, byText } = one;
      if (kind === "host" || !isTelling(one, inventory, ownDomains)) return [];
      return clue(kind, value, value, { byText });
    }),
  ];
  const doubt = ({ tie, byText }: Clue): number => (tie === "own" ? 0 : 2) + Number(byText);
  const clues = new Map<string, Clue>();
  for (const one of all.sort((a, b) => doubt(a) - doubt(b)))
    if (!clues.has(one.key)) clues.set(one.key, one);
  const people = all.flatMap(({ kind, value }) => (kind === "user" ? parseLogon(value).name : []));
  return { clues: [...clues.values()], users: [...new Set(people)] };
}

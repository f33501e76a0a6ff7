import { macDigits, parseAddress } from "@/lib/model/address";
import type { Candidate, HostAmbiguity } from "@/lib/model/devices/device-operations";
import { refang } from "@/lib/model/search/fold";
import { normalize } from "@/lib/model/text/normalize";

export type IndexedDevice = Candidate & { macAddresses: string[] };

export interface Lookup {
  kind: "name" | "id" | "mac" | "ip";
  candidates: Candidate[];
  /** Why the candidates are only suggestions. Null if there is one certain match, or none. */
  doubt: HostAmbiguity | null;
}

/** Windows cuts a computer's NetBIOS name to this length. */
const NETBIOS_LENGTH = 15;

/** Strips the spaces, bullets and quotes that tickets and spreadsheets put around a host. */
export function cleaned(cell: string): string {
  return normalize(cell, "NFKC")
    .replace(/\p{Format}|\p{Cc}/gu, (character) => (/\s/.test(character) ? " " : ""))
    .trim()
    .replace(/^(?:[-*•·–]|\d{1,5}[.)])\s+/, "")
    .replace(/^\*\*(.+)\*\*$/, "$1")
    .replace(/^=?["'“”„‘’`]+|(?<!["'“”„‘’`])["'“”„‘’`]+$/g, "")
    .trim();
}

/** Accents count here, unlike in a search: two hosts may differ by one. */
const lower = (text: string): string =>
  normalize(text, "NFKC")
    .toLowerCase()
    .replace(/[‐‑–−]/g, "-")
    .replace(/[‘’ʼ`]/g, "'");

const addressKey = (text: string): string | null => parseAddress(text.replace(/\/(32|128)$/, ""));

export const isAddress = (text: string): boolean =>
  addressKey(text) !== null || macDigits(text) !== null;

/** `CORP\WS-1$` and `ws-1.corp.example.` are both the host `ws-1`, with a domain. */
function splitName(text: string): { host: string; domain: string | null } {
  const name = lower(refang(text)).replace(/^\\\\/, "").replace(/\.$/, "");
  const [, before, rest = ""] = /^(?:([^\\]+)\\)?(.*)$/s.exec(name) ?? [];
  // A table that ran out of room writes `WS-1...` for WS-10, so the dots stay in the name.
  const [host = "", ...labels] = /^[^.]*\.\.+$/.test(rest) ? [rest] : rest.split(".");
  return { host: host.replace(/\$$/, ""), domain: before ?? (labels.join(".") || null) };
}

/** `CORP`, the short name of a domain, agrees with `corp.example` and with `ad.corp.example`. */
function agree(a: string, b: string): boolean {
  return a === b || a.endsWith(`.${b}`) || a.split(".").includes(b) || b.split(".").includes(a);
}

export class DeviceIndex {
  private readonly byKey = new Map<string, Set<IndexedDevice>>();

  constructor(devices: Iterable<IndexedDevice>) {
    for (const device of devices) {
      const { host } = splitName(device.hostName);
      const keys = [
        `id:${lower(device.id)}`,
        `name:${host}`,
        ...(host.length > NETBIOS_LENGTH ? [`netbios:${host.slice(0, NETBIOS_LENGTH)}`] : []),
        ...(device.ipAddress ?? "")
          .split(/[,;\s]+/)
          .flatMap((one) => addressKey(one) ?? [])
          .map((one) => `ip:${one}`),
        ...device.macAddresses.flatMap((one) => macDigits(one) ?? []).map((one) => `mac:${one}`),
      ];
      for (const key of keys) this.byKey.set(key, (this.byKey.get(key) ?? new Set()).add(device));
    }
  }

  find(input: string): Lookup {
    const address = addressKey(input);
    const id = lower(input).replace(/^\{(.*)\}$/, "$1");
    const lookups = [
      this.exactly("id", id),
      address === null ? this.byName(input) : this.exactly("ip", address),
      this.exactly("mac", macDigits(input) ?? ""),
    ].filter(({ candidates }) => candidates.length > 0);
    const candidates = [...new Set(lookups.flatMap((lookup) => lookup.candidates))];
    const { kind = "name", doubt = null } = lookups[0] ?? {};
    return { kind, candidates, doubt: candidates.length > 1 ? "several" : doubt };
  }

  has(input: string): boolean {
    return this.find(input).candidates.length > 0;
  }

  private under(key: string): IndexedDevice[] {
    return [...(this.byKey.get(key) ?? [])];
  }

  private exactly(kind: Lookup["kind"], key: string): Lookup {
    return { kind, candidates: this.under(`${kind}:${key}`), doubt: null };
  }

  private byName(input: string): Lookup {
    const { host, domain } = splitName(input);
    const exact = this.under(`name:${host}`);
    // Either side may hold the name that was cut: the list, or the inventory.
    const isLonger = exact.length === 0 && host.length > NETBIOS_LENGTH && !/\s/.test(host);
    const cut = this.under(isLonger ? `name:${host.slice(0, NETBIOS_LENGTH)}` : `netbios:${host}`);
    const sameName = [...exact, ...cut];
    const candidates = sameName.filter((device) => {
      const known = [
        splitName(device.hostName).domain,
        device.domain && lower(device.domain),
      ].filter((one) => one !== null);
      return domain === null || known.length === 0 || known.some((one) => agree(domain, one));
    });
    const [first] = candidates;
    // A device with the same name in another domain is suggested, but never matched automatically.
    if (!first) return { kind: "name", candidates: sameName, doubt: "otherDomain" };
    return { kind: "name", candidates, doubt: exact.includes(first) ? null : "cutShort" };
  }
}

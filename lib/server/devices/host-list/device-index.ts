import { isIP } from "node:net";
import { canonicalAddress, macDigits } from "@/lib/model/address";
import type { Candidate } from "@/lib/model/device-deeds";
import { normalize } from "@/lib/model/normalize";
import { refang } from "@/lib/model/search/fold";

export type IndexedDevice = Candidate & { macAddresses: string[] };

export interface Lookup {
  kind: "name" | "id" | "mac" | "ip";
  candidates: Candidate[];
  /** There is exactly one, and nothing in the input speaks against it. */
  certain: boolean;
}

/** A cell less what tickets and spreadsheets put around a host: spaces, bullets and quotes. */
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
    .replace(/[‐‑–−]/g, "-");

function addressKey(text: string): string | null {
  const plain = refang(text)
    .replace(/^\[(.*)\]$/, "$1")
    .replace(/\/(32|128)$|%\w+$/, "")
    .replace(/^::ffff:(?=\d+\.)/i, "");
  const unpadded = /^\d+(\.\d+){3}$/.test(plain) ? plain.replace(/\b0+(?=\d)/g, "") : plain;
  return isIP(unpadded) ? canonicalAddress(unpadded) : null;
}

/** `CORP\WS-1$` and `ws-1.corp.example.` are both the host `ws-1`, with a domain. */
function splitName(text: string): { host: string; domain: string | null } {
  const name = lower(refang(text)).replace(/^\\\\/, "").replace(/\.$/, "");
  const [, before, rest = ""] = /^(?:([^\\]+)\\)?(.*)$/s.exec(name) ?? [];
  const [host = "", ...labels] = rest.split(".");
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
      const keys = [
        `id:${lower(device.id)}`,
        `name:${splitName(device.hostName).host}`,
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
    return {
      kind: lookups[0]?.kind ?? "name",
      candidates,
      certain: candidates.length === 1 && lookups.some(({ certain }) => certain),
    };
  }

  private exactly(kind: Lookup["kind"], key: string): Lookup {
    const candidates = [...(this.byKey.get(`${kind}:${key}`) ?? [])];
    return { kind, candidates, certain: candidates.length === 1 };
  }

  private byName(input: string): Lookup {
    const { host, domain } = splitName(input);
    const namesakes = this.exactly("name", host);
    if (domain === null || host === "") return namesakes;
    const candidates = namesakes.candidates.filter((device) => {
      const known = [
        splitName(device.hostName).domain,
        device.domain && lower(device.domain),
      ].filter((one) => one !== null);
      return known.length === 0 || known.some((one) => agree(domain, one));
    });
    // A namesake in another domain is offered, and never taken.
    return candidates.length > 0
      ? { kind: "name", candidates, certain: candidates.length === 1 }
      : { ...namesakes, certain: false };
  }
}

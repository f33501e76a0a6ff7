import { canonicalAddress, ipAddress, macDigits } from "@/lib/model/address";
import { refang } from "./fold";
import { isOneWord } from "./literal";

export type Kind = "id" | "hash" | "address" | "mac" | "cve" | "user" | "text";

/** What was typed or pasted into the palette. */
export interface Sought {
  kind: Kind;
  /** In its plain spelling. Of `text`, it is a search as it was typed. */
  value: string;
}

/** What sticks to a value that is copied out of a sentence or a ticket. */
const clinging = /^[<('‘`]+|(?<![>)'’`,;.])[>)'’`,;.]+$/g;
const withPort = /^(?:([\d.]+)|\[(.+)\]):\d{1,5}$/;
/** Twelve bare digits could as well be the start of a hash. */
const hasSeparator = /[:.-]/;

const uuid = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;
/** MD5, SHA-1 and SHA-256. */
const hash = /^([\da-f]{32}|[\da-f]{40}|[\da-f]{64})$/i;
const cve = /^cve[-‐‑–][\d‐‑–-]*$/i;
const user = /^[\p{L}\d._-]+\\[\p{L}\d._$-]+$|^[\p{L}\d._%+'-]+@[\p{L}\d.-]+$/u;

/** Tells the kind of a value by its shape. A host or a bare user name has none, and is `text`. */
export function recognise(typed: string): Sought {
  const text = typed.trim();
  const value = refang(text).replace(clinging, "");
  const address = ipAddress.safeParse(value.replace(withPort, "$1$2")).data;
  if (address) return { kind: "address", value: canonicalAddress(address) };
  if (uuid.test(value)) return { kind: "id", value };
  if (hash.test(value)) return { kind: "hash", value: value.toLowerCase() };
  if (cve.test(value)) return { kind: "cve", value: value.toUpperCase().replace(/[‐‑–]/g, "-") };
  const mac = hasSeparator.test(value) && !/\s/.test(value) && macDigits(value);
  if (mac) return { kind: "mac", value: mac };
  if (user.test(value) && isOneWord(value)) return { kind: "user", value };
  return { kind: "text", value: text };
}

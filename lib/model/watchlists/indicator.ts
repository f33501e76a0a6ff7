import { z } from "zod";
import { canonicalNetwork, parseAddress } from "@/lib/model/address";
import { refang } from "@/lib/model/search/fold";
import { indicatorOf, MAX_INDICATOR_LENGTH } from "@/lib/model/search/indicators";

export const indicatorType = z.enum(
  ["hash", "address", "domain", "url", "cve"],
  "must be hash, address, domain, url or cve",
);
export type IndicatorType = z.infer<typeof indicatorType>;
export const indicatorLabels: Record<IndicatorType, string> = {
  hash: "Hash",
  address: "Address",
  domain: "Domain",
  url: "URL",
  cve: "CVE",
};

/** An address may be a network. */
export const indicator = z
  .object({ type: indicatorType, value: z.string() })
  .meta({ id: "Indicator" });
export type Indicator = z.infer<typeof indicator>;

/** With its port. Making a name ASCII takes a time that grows with the square of its length. */
const MAX_HOST_LENGTH = 260;

export function parseUrl(text: string): URL | null {
  const host = /\/\/([^/?#]*)/.exec(text)?.[1]?.split("@").at(-1) ?? "";
  return host.length <= MAX_HOST_LENGTH && URL.canParse(text) ? new URL(text) : null;
}

/** In lower case, with other scripts in their ASCII form. */
export function domainOf(text: string): string | null {
  const name = text.replace(/^\*?\./, "").replace(/\.$/, "");
  const host = /^[^\s/:@?#\\]+$/.test(name) ? parseUrl(`http://${name}`)?.hostname : undefined;
  return host && host.length <= 253 && /^([\w-]+\.)+[a-z][a-z\d-]+$/.test(host) ? host : null;
}

/** The one spelling of a value of this type, which may be defanged. Null if it is not of that type. */
export function canonicalValue(type: IndicatorType, typed: string): string | null {
  if (typed.length > MAX_INDICATOR_LENGTH) return null;
  const value = refang(typed.trim());
  switch (type) {
    case "address":
      return parseAddress(value) ?? canonicalNetwork(value);
    case "domain":
      return domainOf(value);
    case "url": {
      const url = parseUrl(value.includes("://") ? value : `http://${value}`);
      return url?.hostname.match(/[.:]/) ? url.href : null;
    }
    default: {
      const found = indicatorOf(value);
      return found?.kind === type ? found.value : null;
    }
  }
}

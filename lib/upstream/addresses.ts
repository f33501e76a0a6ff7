import type { ConnectionSettings } from "@/lib/model/connection";

export type Service = "incidents" | "mfa" | "endpoint";
export type Addresses = Record<Service | "token", string>;

/** People paste the regional host with a final slash, with `/rest/…` or with `/oauth/token`. */
export function hostRoot(pasted: string): string {
  const { origin, pathname } = new URL(pasted);
  return origin + pathname.replace(/\/(rest|oauth)(\/.*)?$/, "").replace(/\/+$/, "");
}

export function addressesOf({
  url,
  overrides = {},
}: Pick<ConnectionSettings, "url" | "overrides">): Addresses {
  const address = (override: string | undefined, path: string): string =>
    override?.replace(/\/+$/, "") ?? hostRoot(url) + path;
  return {
    token: address(overrides.token, "/oauth/token"),
    incidents: address(overrides.incidents, "/rest/threatsync/management"),
    mfa: address(overrides.mfa, "/rest/authpoint/authentication"),
    endpoint: address(overrides.endpoint, "/rest/endpoint-security/management"),
  };
}

import {
  hostRoot,
  withoutTrailingSlash,
  type ConnectionSettings,
  type EndpointPath,
} from "@/lib/model/connections/connection";

export type Service = "incidents" | "mfa" | "endpoint" | "platform";
export type Addresses = Record<Service | "token", string>;

const endpointPaths: Record<EndpointPath, string> = {
  standard: "/rest/endpoint-security/management",
  panda: "/rest/aether-endpoint-security/aether-mgmt",
};

export function endpointAddress(url: string, path: EndpointPath): string {
  return hostRoot(url) + endpointPaths[path];
}

export function addressesOf({
  url,
  endpointPath = "standard",
  overrides = {},
}: Pick<ConnectionSettings, "url" | "endpointPath" | "overrides">): Addresses {
  const address = (override: string | undefined, path: string): string =>
    override === undefined ? hostRoot(url) + path : withoutTrailingSlash(override);
  return {
    token: address(overrides.token, "/oauth/token"),
    incidents: address(overrides.incidents, "/rest/threatsync/management"),
    mfa: address(overrides.mfa, "/rest/authpoint/authentication"),
    endpoint: address(overrides.endpoint, endpointPaths[endpointPath]),
    platform: address(undefined, "/rest/platform"),
  };
}

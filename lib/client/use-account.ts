import { parseAsString, useQueryState } from "nuqs";

/** The account that the URL narrows every page to; undefined for all of them. */
export function useAccount(): string | undefined {
  const [account] = useQueryState("account", parseAsString);
  return account === null || account === "" ? undefined : account;
}

export function withAccount(path: string, account: string | undefined): string {
  if (account === undefined) return path;
  return `${path}${path.includes("?") ? "&" : "?"}account=${encodeURIComponent(account)}`;
}

import { parseAsString, useQueryState } from "nuqs";

/** The account that the URL narrows every page to; undefined for all of them. */
export function useAccount(): string | undefined {
  const [account] = useQueryState("account", parseAsString);
  return account === null || account === "" ? undefined : account;
}

export function withAccount(path: string, account: string | undefined): string {
  return account === undefined ? path : `${path}?account=${encodeURIComponent(account)}`;
}

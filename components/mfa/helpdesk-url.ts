import { parseAsString, useQueryStates, type UseQueryStatesReturn } from "nuqs";
import type { Grant } from "@/lib/model/mfa/grant";

export const helpdeskPaths = {
  lookUp: "/helpdesk",
  test: "/helpdesk/test",
  grant: "/helpdesk/forgot-token",
  ledger: "/helpdesk/ledger",
};

/** `user` is only ever a name that the service gave: what was typed may be a password. */
const parsers = {
  account: parseAsString,
  user: parseAsString,
  address: parseAsString,
  grant: parseAsString,
};

export function useHelpdeskUrl(): UseQueryStatesReturn<typeof parsers> {
  return useQueryStates(parsers, { history: "push" });
}

type Place = Partial<Record<keyof typeof parsers, string | null>>;

export function withPlace(path: string, place: Place): string {
  const search = new URLSearchParams();
  for (const [name, value] of Object.entries(place)) if (value) search.set(name, value);
  return path + (search.size > 0 ? `?${search.toString()}` : "");
}

export function helpdeskPath(tab: keyof typeof helpdeskPaths, place: Place): string {
  return withPlace(helpdeskPaths[tab], place);
}

export function grantPath({ account, username, id }: Grant): string {
  return helpdeskPath("grant", { account, user: username, grant: id });
}

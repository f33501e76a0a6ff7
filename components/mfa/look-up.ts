import { queryOptions, type UseQueryOptions } from "@tanstack/react-query";
import { lookUpUser } from "@/lib/api/mfa/mfa";
import { call } from "@/lib/client/call";
import type { MfaPolicy } from "@/lib/model/mfa/policy";

/** Whom a request is about, in the two parts that every route takes. */
export interface Subject {
  account: string;
  who: { login: string; originIpAddress?: string | undefined };
}

export interface FoundUser extends Subject {
  policy: MfaPolicy;
}

/** Each look-up is audited and calls the service, so none is refetched automatically. */
export const askedOnce = {
  staleTime: Infinity,
  refetchInterval: false,
  refetchOnReconnect: false,
} as const;

export const lookUpsKey = [lookUpUser.path];

export function lookUp({ account, who }: Subject): Promise<MfaPolicy> {
  return call(lookUpUser, { params: { account }, body: who });
}

export function lookUpQuery(subject: Subject): UseQueryOptions<MfaPolicy> {
  const queryKey: readonly unknown[] = [...lookUpsKey, subject];
  return queryOptions({ ...askedOnce, queryKey, queryFn: () => lookUp(subject) });
}

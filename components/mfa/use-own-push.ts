import { cancelTransaction, getTransaction } from "@/lib/api/mfa/mfa";
import { call } from "@/lib/client/call";
import { usePush, type FollowedPush } from "@/lib/client/use-push";
import type { Transaction } from "@/lib/model/mfa/mfa";
import type { Started } from "./test-steps";

export function useOwnPush(
  account: string,
  started: Started,
): { followed: FollowedPush; cancel: () => Promise<Transaction> } {
  const params = { account, id: started.id };
  return {
    followed: usePush(started, (signal) => call(getTransaction, { params }, signal)),
    cancel: () => call(cancelTransaction, { params }),
  };
}

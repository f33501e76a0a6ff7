import { hashKey, useMutation, useQueryClient } from "@tanstack/react-query";
import { useRef } from "react";
import type {
  requestAccountAction,
  requestActionInAccounts,
  requestIncidentAction,
} from "@/lib/api/actions";
import type { requestCaseContainment, requestContainment } from "@/lib/api/containment";
import type { requestOperation } from "@/lib/api/operations";
import type { Arguments } from "@/lib/api/route";
import type { Operation } from "@/lib/model/operations/operation";
import { call } from "./call";
import { revisionsQuery } from "./revisions";

type RequestRoute =
  | typeof requestOperation
  | typeof requestContainment
  | typeof requestCaseContainment
  | typeof requestIncidentAction
  | typeof requestAccountAction
  | typeof requestActionInAccounts;

type Request<R extends RequestRoute> = Omit<Arguments<R>, "idempotencyKey">;

export interface OperationRequester<R extends RequestRoute> {
  /** Returns null without sending if the same request is in flight. Throws if the server refuses it. */
  send: (request: Request<R>) => Promise<Operation | null>;
  isBusy: boolean;
}

/** `crypto.randomUUID` is missing on a plain-HTTP origin. */
export function newKey(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** A request keeps its idempotency key until it succeeds, so a retry after a lost response is safe. */
export function useRequestOperation<R extends RequestRoute>(route: R): OperationRequester<R> {
  const client = useQueryClient();
  const attempts = useRef(new Map<string, { key: string; isUnderWay: boolean }>());
  const { mutateAsync, isPending } = useMutation({
    mutationFn: (args: Arguments<R>): Promise<Operation> => call(route, args),
    onSettled: () => void client.query(revisionsQuery).catch(() => undefined),
  });

  async function send(request: Request<R>): Promise<Operation | null> {
    const name = hashKey([request]);
    const attempt = attempts.current.get(name) ?? { key: newKey(), isUnderWay: false };
    if (attempt.isUnderWay) return null;
    attempts.current.set(name, attempt);
    attempt.isUnderWay = true;
    try {
      // oxlint-disable-next-line typescript/no-unsafe-type-assertion -- puts back what `Omit` took
      const args = { ...request, idempotencyKey: attempt.key } as unknown as Arguments<R>;
      const operation = await mutateAsync(args);
      attempts.current.delete(name);
      return operation;
    } finally {
      attempt.isUnderWay = false;
    }
  }

  return { send, isBusy: isPending };
}

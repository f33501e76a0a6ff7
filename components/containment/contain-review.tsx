import { useQuery } from "@tanstack/react-query";
import { useId, useRef, type ReactNode } from "react";
import { UnreadImpact } from "@/components/devices/actions/unread-impact";
import { announceOperation } from "@/components/operations/announce";
import {
  previewCaseContainment,
  previewContainment,
  requestCaseContainment,
  requestContainment,
} from "@/lib/api/containment";
import { call } from "@/lib/client/call";
import { useRequestOperation } from "@/lib/client/use-request-operation";
import { messageOf } from "@/lib/model/problem";
import { ContainForm, type Order, type Subject } from "./contain-form";

export interface ReviewProps {
  subject: Subject;
  onClose: () => void;
}

const routes = {
  incident: { preview: previewContainment, request: requestContainment },
  case: { preview: previewCaseContainment, request: requestCaseContainment },
};

export function ContainReview({ subject, onClose }: ReviewProps): ReactNode {
  const params = { account: subject.account, id: subject.id };
  const { preview, request } = routes[subject.noun];
  // Read once for each dialog, so that what the person has checked is what is sent.
  const offer = useQuery({
    queryKey: [preview.path, useId()],
    queryFn: ({ signal }) => call(preview, { params }, signal),
    staleTime: "static",
    gcTime: 0,
  });
  const requester = useRequestOperation(request);
  // The reason was written about every part, also about one that went before a refusal.
  const accountsSent = useRef<string[]>(undefined);

  function explain(error: unknown): never {
    if (!accountsSent.current) throw error;
    throw new Error(
      `What needed no approval has started. The request for the rest, listed above, failed. ${messageOf(error)}`,
    );
  }

  async function send({ parts, reason, onPart }: Order): Promise<void> {
    const named = parts.flatMap(({ devices }) => devices.map(({ account }) => account));
    const accounts = [...new Set([...(accountsSent.current ?? []), ...named])].sort();
    for (const part of parts) {
      const own = new Set([subject.account, ...part.devices.map(({ account }) => account)]);
      const body = {
        devices: part.devices.map(({ account, id }) => ({ account, id })),
        actions: part.actions.map(({ plan: { entityId, command, parameters } }) => ({
          entityId: entityId ?? undefined,
          command,
          parameters,
        })),
        scan: part.scan,
        reason,
        otherAccounts: accounts.filter((account) => !own.has(account)),
      };
      const operation = await requester.send({ params, body }).catch(explain);
      if (operation) announceOperation(operation);
      if (part === parts.at(-1)) break;
      accountsSent.current = accounts;
      onPart(part);
    }
    onClose();
  }

  return offer.data ? (
    <ContainForm
      subject={subject}
      offer={offer.data}
      readAt={offer.dataUpdatedAt}
      onConfirm={send}
    />
  ) : (
    <UnreadImpact error={offer.error} onRetry={() => void offer.refetch()} onClose={onClose} />
  );
}

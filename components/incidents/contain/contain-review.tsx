import { useMutation, useQuery } from "@tanstack/react-query";
import { useId, type ReactNode } from "react";
import { UnreadImpact } from "@/components/devices/actions/unread-impact";
import { announceOperation } from "@/components/operations/announce";
import { previewContainment, requestContainment } from "@/lib/api/containment";
import { call } from "@/lib/client/call";
import { useRequestOperation } from "@/lib/client/use-request-operation";
import type { Choice } from "@/lib/model/containment";
import type { Incident } from "@/lib/model/incident";
import { ContainForm } from "./contain-form";

export interface ReviewProps {
  incident: Incident;
  /** By which the dialog knows that the request is under way. */
  mutationKey: string[];
  onCancel: () => void;
  onSent: () => void;
}

export function ContainReview({ incident, mutationKey, onCancel, onSent }: ReviewProps): ReactNode {
  const params = { account: incident.account, id: incident.id };
  // Read once for each dialog, so that what the person has checked is what is sent.
  const offer = useQuery({
    queryKey: [previewContainment.path, useId()],
    queryFn: ({ signal }) => call(previewContainment, { params }, signal),
    staleTime: "static",
    gcTime: 0,
  });
  const requester = useRequestOperation(requestContainment);
  const request = useMutation({
    mutationKey,
    mutationFn: ({ devices, actions, scan, reason }: Choice & { reason: string }) => {
      const body = {
        devices: devices.map(({ account, id }) => ({ account, id })),
        actions: actions.flatMap(({ plan: { entityId, command, parameters } }) =>
          entityId === null ? [] : { entityId, command, parameters },
        ),
        scan,
        reason,
      };
      return requester.send({ params, body });
    },
    onSuccess: (operation) => {
      if (!operation) return;
      announceOperation(operation);
      onSent();
    },
  });

  return offer.data ? (
    <ContainForm
      incident={incident}
      offer={offer.data}
      readAt={offer.dataUpdatedAt}
      isBusy={requester.isBusy}
      refusal={request.error}
      onConfirm={request.mutate}
      onClose={onCancel}
    />
  ) : (
    <UnreadImpact error={offer.error} onRetry={() => void offer.refetch()} onClose={onCancel} />
  );
}

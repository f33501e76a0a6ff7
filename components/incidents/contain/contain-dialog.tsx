import { useMutation, useQuery } from "@tanstack/react-query";
import { useId, type ReactNode } from "react";
import { UnreadImpact } from "@/components/devices/actions/unread-impact";
import { announceOperation } from "@/components/operations/announce";
import { Dialog } from "@/components/ui/dialog";
import { Untrusted } from "@/components/ui/untrusted";
import { previewContainment, requestContainment } from "@/lib/api/containment";
import { call } from "@/lib/client/call";
import { useInAccount } from "@/lib/client/me";
import { useRequestOperation } from "@/lib/client/use-request-operation";
import type { Choice } from "@/lib/model/containment";
import type { Incident } from "@/lib/model/incident";
import { ContainForm } from "./contain-form";

interface Props {
  incident: Incident;
  onClose: () => void;
}

export function ContainDialog({ incident, onClose }: Props): ReactNode {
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
      onClose();
    },
  });
  // Closed now, it could not show a refusal.
  const close = (): void => {
    if (!requester.isBusy) onClose();
  };

  return (
    <Dialog title={`Contain this incident${useInAccount(incident.account)}?`} onClose={close}>
      <p className="-mt-2.5 shrink-0 truncate text-muted">
        <Untrusted>{incident.summary}</Untrusted>
      </p>
      {offer.data ? (
        <ContainForm
          incident={incident}
          offer={offer.data}
          readAt={offer.dataUpdatedAt}
          isBusy={requester.isBusy}
          refusal={request.error}
          onConfirm={request.mutate}
          onClose={close}
        />
      ) : (
        <UnreadImpact error={offer.error} onRetry={() => void offer.refetch()} onClose={close} />
      )}
    </Dialog>
  );
}

import { useIsMutating } from "@tanstack/react-query";
import { useId, type ReactNode } from "react";
import { UnreadImpact } from "@/components/devices/actions/unread-impact";
import { deferred } from "@/components/ui/deferred";
import { Dialog } from "@/components/ui/dialog";
import { Untrusted } from "@/components/ui/untrusted";
import { useInAccount } from "@/lib/client/me";
import type { Incident } from "@/lib/model/incident";
import type { ReviewProps } from "./contain-review";

const ContainReview = deferred<ReviewProps>(
  async () => (await import("./contain-review")).ContainReview,
  ({ onCancel }) => <UnreadImpact error={null} onRetry={() => undefined} onClose={onCancel} />,
);

interface Props {
  incident: Incident;
  onClose: () => void;
}

export function ContainDialog({ incident, onClose }: Props): ReactNode {
  const mutationKey = [useId()];
  const isBusy = useIsMutating({ mutationKey }) > 0;
  // Closed now, it could not show a refusal.
  const cancel = (): void => {
    if (!isBusy) onClose();
  };
  return (
    <Dialog title={`Contain this incident${useInAccount(incident.account)}?`} onClose={cancel}>
      <p className="-mt-2.5 shrink-0 truncate text-muted">
        <Untrusted>{incident.summary}</Untrusted>
      </p>
      <ContainReview
        incident={incident}
        mutationKey={mutationKey}
        onCancel={cancel}
        onSent={onClose}
      />
    </Dialog>
  );
}

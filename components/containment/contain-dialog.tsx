import type { ReactNode } from "react";
import { UnreadImpact } from "@/components/devices/actions/unread-impact";
import { deferred } from "@/components/ui/deferred";
import { Dialog } from "@/components/ui/dialog";
import { Untrusted } from "@/components/ui/untrusted";
import { useInAccount } from "@/lib/client/me";
import type { Incident } from "@/lib/model/incidents/incident";
import type { ReviewProps } from "./contain-review";

const ContainReview = deferred<ReviewProps>(
  async () => (await import("./contain-review")).ContainReview,
  ({ onClose }) => <UnreadImpact error={null} onRetry={() => undefined} onClose={onClose} />,
);

interface Props {
  incident: Incident;
  onClose: () => void;
}

export function ContainDialog({ incident, onClose }: Props): ReactNode {
  return (
    <Dialog title={`Contain this incident${useInAccount(incident.account)}?`} onClose={onClose}>
      <p className="-mt-2.5 shrink-0 truncate text-muted">
        <Untrusted>{incident.summary}</Untrusted>
      </p>
      <ContainReview incident={incident} onClose={onClose} />
    </Dialog>
  );
}

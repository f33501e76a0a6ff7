import { useState, type ReactNode } from "react";
import { UnreadImpact } from "@/components/devices/actions/unread-impact";
import { deferred } from "@/components/ui/deferred";
import { Dialog } from "@/components/ui/dialog";
import { Untrusted } from "@/components/ui/untrusted";
import { useCan, useInAccount } from "@/lib/client/me";
import type { Incident } from "@/lib/model/incidents/incident";
import type { ReviewProps } from "./contain-review";

interface Containing {
  /** Opens the dialog. Undefined for someone who may not contain. */
  ask: (() => void) | undefined;
  /** To be rendered. */
  dialog: ReactNode;
}

const ContainReview = deferred<ReviewProps>(
  async () => (await import("./contain-review")).ContainReview,
  ({ onClose }) => <UnreadImpact error={null} onRetry={() => undefined} onClose={onClose} />,
);

interface ContainDialogProps {
  incident: Incident;
  onClose: () => void;
}

function ContainDialog({ incident, onClose }: ContainDialogProps): ReactNode {
  return (
    <Dialog title={`Contain this incident${useInAccount(incident.account)}?`} onClose={onClose}>
      <p className="-mt-2.5 shrink-0 truncate text-muted">
        <Untrusted>{incident.summary}</Untrusted>
      </p>
      <ContainReview incident={incident} onClose={onClose} />
    </Dialog>
  );
}

export function useContaining(incident: Incident): Containing {
  const [isAsking, setAsking] = useState(false);
  return {
    ask: useCan("operations:request") ? () => setAsking(true) : undefined,
    dialog: isAsking && <ContainDialog incident={incident} onClose={() => setAsking(false)} />,
  };
}

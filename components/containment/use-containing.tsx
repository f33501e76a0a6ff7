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

interface Props extends ReviewProps {
  /** Shown above the review. */
  notice?: ReactNode;
  /** A new value reads the review afresh. */
  reading?: number;
}

export function ContainDialog({ subject, notice, reading, onClose }: Props): ReactNode {
  return (
    <Dialog
      title={`Contain this ${subject.noun}${useInAccount(subject.account)}?`}
      onClose={onClose}
    >
      <p className="-mt-2.5 shrink-0 truncate text-muted">
        <Untrusted>{subject.title}</Untrusted>
      </p>
      {notice}
      <ContainReview key={reading} subject={subject} onClose={onClose} />
    </Dialog>
  );
}

export function useContaining(incident: Incident): Containing {
  const [isAsking, setAsking] = useState(false);
  const { account, id, summary: title } = incident;
  const subject = { noun: "incident", account, id, title } as const;
  return {
    ask: useCan("operations:request") ? () => setAsking(true) : undefined,
    dialog: isAsking && <ContainDialog subject={subject} onClose={() => setAsking(false)} />,
  };
}

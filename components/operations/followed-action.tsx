import type { ReactNode } from "react";
import { Loading } from "@/components/ui/empty-state";
import { Section } from "@/components/ui/facts";
import { VendorText } from "@/components/ui/vendor-text";
import { listActions } from "@/lib/api/actions";
import { useListItem } from "@/lib/client/use-list-item";
import type { RecordKey } from "@/lib/model/lists/list";
import { ActionProgress } from "./action-progress";

/** What the upstream says of an action, as it changes. */
export function LiveAction(record: RecordKey): ReactNode {
  const { item: action, error } = useListItem(listActions, record);
  return (
    <>
      {action && <ActionProgress action={action} />}
      {action === null && (
        <p className="text-muted">
          <VendorText>The vendor no longer lists it.</VendorText>
        </p>
      )}
      {action === undefined && !error && <Loading>Loading the action…</Loading>}
      {error && <p className="text-warning">It could not be read. {error.message}</p>}
    </>
  );
}

export function FollowedAction(record: RecordKey): ReactNode {
  return (
    <Section title="The action at the vendor">
      <LiveAction {...record} />
    </Section>
  );
}

import { Zap } from "lucide-react";
import { useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { ActionForm, type ActionPlace } from "./action-form";
import { useRequestDisabledReason } from "./use-request-action";

/** The form keeps the account that was chosen when it opened. */
export function NewActionButton(place: Pick<ActionPlace, "account">): ReactNode {
  const [frozen, setFrozen] = useState<ActionPlace>();
  return (
    <>
      <Button unavailable={useRequestDisabledReason()} onClick={() => setFrozen(place)}>
        <Zap />
        New action…
      </Button>
      {frozen && <ActionForm place={frozen} onClose={() => setFrozen(undefined)} />}
    </>
  );
}

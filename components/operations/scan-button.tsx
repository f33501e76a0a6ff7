import { useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { limits } from "@/lib/model/limits";
import type { RecordKey } from "@/lib/model/lists/list";
import { formatCount } from "@/lib/model/text/words";
import { ScanDialog, type ScanRequest } from "./scan-dialog";
import { useRequestDisabledReason } from "./use-request-action";

/** Its dialog keeps the targets as they were at the click. */
export function ScanButton({
  targets,
  label = "Scan…",
  ...request
}: ScanRequest & { label?: string }): ReactNode {
  const [frozen, setFrozen] = useState<RecordKey[]>();
  const most = limits.operationTargets;
  const disabledReason =
    useRequestDisabledReason() ||
    (targets.length === 0 && "There is no device to scan.") ||
    (targets.length > most && `An operation takes at most ${formatCount(most)} devices.`);
  return (
    <>
      <Button
        unavailable={disabledReason}
        onClick={() => setFrozen(targets.map(({ account, id }) => ({ account, id })))}
      >
        {label}
      </Button>
      {frozen && <ScanDialog {...request} targets={frozen} onClose={() => setFrozen(undefined)} />}
    </>
  );
}

import { useState, type ReactNode } from "react";
import { ScanButton } from "@/components/operations/scan-button";
import { useRequestDisabledReason } from "@/components/operations/use-request-action";
import { Button } from "@/components/ui/button";
import { isCutOff, type Device } from "@/lib/model/devices/device";
import { limits } from "@/lib/model/limits";
import type { RecordKey } from "@/lib/model/lists/list";
import type { DeviceSpec } from "@/lib/model/operations/operation";
import { formatCount } from "@/lib/model/text/words";
import { DeviceDialog } from "./device-dialog";

type Kind = DeviceSpec["kind"];

const labels: Record<Kind, string> = {
  isolate: "Isolate…",
  release: "Release…",
  reboot: "Reboot…",
  assignConfiguration: "Assign configuration…",
};

function targetsDisabledReason({ length }: readonly RecordKey[]): string | false {
  if (length === 0) return "Select a device first.";
  const most = limits.operationTargets;
  return length > most && `An operation takes at most ${formatCount(most)} devices.`;
}

interface Props {
  targets: readonly RecordKey[];
  /** The only target, if there is one. The action that suits its state comes first. */
  device?: Device;
  onRequested?: () => void;
}

/** Its dialog keeps the targets as they were at the click. */
export function DeviceActions({ targets, device, onRequested }: Props): ReactNode {
  const [frozen, setFrozen] = useState<{ kind: Kind; targets: RecordKey[] }>();
  const disabledReason = useRequestDisabledReason() || targetsDisabledReason(targets);
  const leading: Kind[] =
    device && isCutOff(device) ? ["release", "isolate"] : ["isolate", "release"];
  return (
    <>
      {[...leading, "reboot" as const, "assignConfiguration" as const].map((kind) => (
        <Button
          key={kind}
          unavailable={disabledReason}
          onClick={() =>
            setFrozen({ kind, targets: targets.map(({ account, id }) => ({ account, id })) })
          }
        >
          {labels[kind]}
        </Button>
      ))}
      <ScanButton targets={targets} onRequested={onRequested} />
      {frozen && (
        <DeviceDialog {...frozen} onRequested={onRequested} onClose={() => setFrozen(undefined)} />
      )}
    </>
  );
}

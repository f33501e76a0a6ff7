import { useState, type ReactNode } from "react";
import { countsByAccount } from "@/components/operations/device-impact";
import { deviceEffects } from "@/components/operations/device-spec-view";
import { ScanButton } from "@/components/operations/scan-button";
import { useRequestDisabledReason } from "@/components/operations/use-request-action";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { useMe } from "@/lib/client/me";
import { useClock } from "@/lib/client/use-clock";
import { useTimeZone } from "@/lib/client/use-time-zone";
import { isCutOff, type Device } from "@/lib/model/devices/device";
import { limits } from "@/lib/model/limits";
import type { RecordKey } from "@/lib/model/lists/list";
import type { DeviceSpec } from "@/lib/model/operations/operation";
import { specTitle } from "@/lib/model/operations/operation-titles";
import { reveal } from "@/lib/model/text/hidden-characters";
import { formatCount } from "@/lib/model/text/words";
import { draftedSpec, emptyDraft } from "./device-draft";
import { OperationFields } from "./operation-fields";
import { OperationForm } from "./operation-form";
import { UnreadImpact } from "./unread-impact";
import { useImpact } from "./use-impact";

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

interface DeviceDialogProps {
  kind: DeviceSpec["kind"];
  targets: RecordKey[];
  onRequested?: () => void;
  onClose: () => void;
}

/** Every operation on devices: the impact first, then the reason and the options. */
export function DeviceDialog({
  kind,
  targets,
  onRequested,
  onClose,
}: DeviceDialogProps): ReactNode {
  const me = useMe();
  const zone = useTimeZone();
  const { impact, error, retry } = useImpact(kind, targets);
  const [draft, setDraft] = useState(emptyDraft);

  const accounts = [...countsByAccount(impact?.ticked ?? []).keys()];
  const { spec } = draftedSpec(kind, draft, { accounts, zone, now: impact?.readAt ?? 0 });
  // An end can pass while the dialog is open.
  const invalidReason = useClock(
    (now) => draftedSpec(kind, draft, { accounts, zone, now }).invalidReason ?? false,
  );

  const only = me.accounts.length > 1 && me.accounts.find(({ id }) => id === accounts[0]);
  const place =
    accounts.length > 1 ? ` in ${accounts.length} accounts` : only && ` in ${only.name}`;
  const title = `${specTitle(spec, (impact?.ticked ?? targets).length)}${place || ""}?`;

  function finish(): void {
    onClose();
    onRequested?.();
  }

  return (
    <Dialog title={reveal(title)} onClose={onClose}>
      <p className="-mt-2.5 text-muted">{deviceEffects[kind]}</p>
      {impact ? (
        <OperationForm
          spec={spec}
          invalidReason={invalidReason}
          impact={impact}
          isEdited={draft !== emptyDraft}
          onSent={finish}
        >
          <OperationFields
            kind={kind}
            impact={impact}
            draft={draft}
            onChange={(change) => setDraft({ ...draft, ...change })}
          />
        </OperationForm>
      ) : (
        <UnreadImpact error={error} onRetry={retry} onClose={onClose} />
      )}
    </Dialog>
  );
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

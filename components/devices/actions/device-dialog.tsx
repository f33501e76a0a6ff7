import { useState, type ReactNode } from "react";
import { countsByAccount } from "@/components/operations/device-impact";
import { deviceEffects } from "@/components/operations/device-spec-view";
import { Dialog } from "@/components/ui/dialog";
import { useMe } from "@/lib/client/me";
import { useClock } from "@/lib/client/use-clock";
import { useTimeZone } from "@/lib/client/use-time-zone";
import type { RecordKey } from "@/lib/model/lists/list";
import type { DeviceSpec } from "@/lib/model/operations/operation";
import { specTitle } from "@/lib/model/operations/operation-titles";
import { reveal } from "@/lib/model/text/hidden-characters";
import { draftedSpec, emptyDraft } from "./device-draft";
import { OperationFields } from "./operation-fields";
import { OperationForm } from "./operation-form";
import { UnreadImpact } from "./unread-impact";
import { useImpact } from "./use-impact";

interface Props {
  kind: DeviceSpec["kind"];
  targets: RecordKey[];
  onRequested?: () => void;
  onClose: () => void;
}

/** Every operation on devices: the impact first, then the reason and the options. */
export function DeviceDialog({ kind, targets, onRequested, onClose }: Props): ReactNode {
  const me = useMe();
  const zone = useTimeZone();
  const { impact, error, retry } = useImpact(kind, targets);
  const [draft, setDraft] = useState(emptyDraft);

  const accounts = [...countsByAccount(impact?.ticked ?? []).keys()];
  const { spec } = draftedSpec(kind, draft, { accounts, zone, now: impact?.readAt ?? 0 });
  // An end can pass while the dialog is open.
  const invalidReason = useClock((now) => draftedSpec(kind, draft, { accounts, zone, now }).invalidReason ?? false);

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

import { useState, type ReactNode } from "react";
import { WaitNotice } from "@/components/operations/approval-notice";
import { ConfirmButtons, DialogFooter } from "@/components/ui/confirm-buttons";
import { TextField } from "@/components/ui/labelled-field";
import { Notice } from "@/components/ui/notice";
import { TextLink } from "@/components/ui/text-link";
import { TickField } from "@/components/ui/tick-field";
import { Time } from "@/components/ui/time";
import { Untrusted } from "@/components/ui/untrusted";
import { mostWithoutTyping, useCountConfirmation } from "@/components/ui/use-count-confirmation";
import { ruleOf } from "@/lib/model/commands";
import {
  containmentSteps,
  isCovered,
  type Choice,
  type ContainmentOffer,
} from "@/lib/model/containment";
import { isServer } from "@/lib/model/device-impact";
import type { Incident } from "@/lib/model/incident";
import { limits } from "@/lib/model/limits";
import { stepsTitle } from "@/lib/model/operation-titles";
import { operationPath } from "@/lib/model/record-paths";
import { scanSettings } from "@/lib/model/scan";
import { shortened } from "@/lib/model/words";
import { ActionFields } from "./action-fields";
import { ContainmentApproval } from "./containment-approval";
import { DeviceFields } from "./device-fields";
import { useDeviceChoice } from "./use-device-choice";

interface StepProps {
  title: string;
  hint?: string;
  children: ReactNode;
}

function Step({ title, hint, children }: StepProps): ReactNode {
  return (
    <fieldset className="min-w-0 space-y-1.5">
      <legend className="mb-0.5">
        <span className="font-semibold">{title}</span>{" "}
        {hint && <span className="ml-1 text-muted">{hint}</span>}
      </legend>
      {children}
    </fieldset>
  );
}

interface Props {
  incident: Incident;
  offer: ContainmentOffer;
  readAt: number;
  isBusy: boolean;
  refusal: Error | null;
  onConfirm: (choice: Choice & { reason: string }) => void;
  onClose: () => void;
}

export function ContainForm(props: Props): ReactNode {
  const { incident, offer, readAt, isBusy, refusal, onConfirm, onClose } = props;
  const deviceChoice = useDeviceChoice(offer, readAt);
  const devices = deviceChoice.impact.ticked;
  // The device's own tick decides. Its action would isolate it again after it was unticked.
  const offered = offer.actions.filter(
    ({ plan, device }) => plan.command !== "isolate" || device?.match !== "id",
  );
  const [actions, setActions] = useState(() =>
    offered.filter(({ plan }) => ruleOf(plan.command)?.reversible),
  );
  const [scans, setScans] = useState(true);
  const [isThorough, setThorough] = useState(false);
  const [titled] = useState(shortened(`Containment: ${incident.summary}`, 200));
  const [reason, setReason] = useState("");

  // The scan becomes a task in each device's account, and the summary belongs to only one.
  const name = devices.every(({ account }) => account === incident.account)
    ? titled
    : "Containment";
  const scope = isThorough ? "entireComputer" : "criticalAreas";
  const scan = scans ? scanSettings.parse({ name, scope }) : null;
  const choice = { account: incident.account, devices, actions, scan };
  const steps = containmentSteps(choice);
  const count = useCountConfirmation(devices.length, {
    isNeeded: devices.length > mostWithoutTyping || devices.some(isServer),
  });
  const obstacle =
    (steps.length === 0 && "Tick a device or an action.") ||
    (reason.trim() === "" && "Give a reason.") ||
    count.obstacle;

  return (
    <form
      noValidate
      className="flex min-h-0 flex-col gap-3"
      onSubmit={(event) => {
        event.preventDefault();
        if (!obstacle && !isBusy) onConfirm({ ...choice, reason });
      }}
    >
      <div className="-m-1 scroll-py-3 space-y-3 overflow-y-auto p-1">
        {offer.waiting.map(({ id, title, requestedBy, requestedAt }) => (
          <WaitNotice key={id}>
            <strong className="font-semibold">
              A containment is already waiting for approval.
            </strong>{" "}
            <Untrusted>{requestedBy}</Untrusted> requested it <Time value={requestedAt} as="ago" />:{" "}
            <TextLink href={operationPath(id)}>{title}</TextLink>
          </WaitNotice>
        ))}
        <Step title="1. Isolate" hint="No network access until released.">
          <DeviceFields offer={offer} choice={deviceChoice} />
        </Step>
        <Step title="2. Run recommended actions">
          <ActionFields
            actions={offered}
            chosen={actions}
            covered={offered.filter((action) => isCovered(action, choice))}
            onChange={setActions}
          />
        </Step>
        {deviceChoice.impact.devices.length > 0 && (
          <Step title="3. Scan">
            <div className="flex flex-wrap gap-x-6">
              <TickField checked={scans} onChange={setScans}>
                Scan the ticked devices
              </TickField>
              {scans && (
                <TickField checked={isThorough} onChange={setThorough}>
                  The entire computer, not only critical areas
                </TickField>
              )}
            </div>
          </Step>
        )}
        <TextField
          label="Reason"
          required
          value={reason}
          maxLength={limits.commentCharacters}
          onChange={setReason}
        />
      </div>
      <DialogFooter>
        <ContainmentApproval steps={steps} devices={devices} />
        {refusal && (
          <Notice tone="danger">
            <Untrusted>{refusal.message}</Untrusted>
          </Notice>
        )}
        <ConfirmButtons
          deed={stepsTitle(steps) || "Contain"}
          isDangerous
          isBusy={isBusy}
          obstacle={obstacle}
          onCancel={onClose}
        >
          {count.field}
        </ConfirmButtons>
      </DialogFooter>
    </form>
  );
}

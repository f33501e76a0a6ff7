import { useState, type ReactNode } from "react";
import { z } from "zod";
import { Names } from "@/components/devices/actions/impact-notices";
import { AccountContacts } from "@/components/operations/account-contacts";
import { WaitNotice } from "@/components/operations/approval-notice";
import { BlockWarning } from "@/components/operations/block-warning";
import { countsAsServer } from "@/components/operations/device-impact";
import { Author } from "@/components/ui/author";
import { DialogForm } from "@/components/ui/form-dialog";
import { TextField } from "@/components/ui/labelled-field";
import { TextLink } from "@/components/ui/text-link";
import { TickField } from "@/components/ui/tick-field";
import { Time } from "@/components/ui/time";
import { mostWithoutTyping, useCountConfirmation } from "@/components/ui/use-count-confirmation";
import { useForm } from "@/components/ui/use-form";
import { requestContainment } from "@/lib/api/containment";
import { useMe } from "@/lib/client/me";
import { ruleOf } from "@/lib/model/commands";
import {
  containmentSplit,
  containmentSteps,
  isCovered,
  waitReason,
  type ContainmentOffer,
  type ContainmentSplit,
  type ReviewedChoice,
} from "@/lib/model/containment/containment";
import { limits } from "@/lib/model/limits";
import type { RecordKey } from "@/lib/model/lists/list";
import { stepsTitle } from "@/lib/model/operations/operation-titles";
import { operationPath } from "@/lib/model/record-paths";
import { scanSettings } from "@/lib/model/tasks/scan";
import { shortened } from "@/lib/model/text/words";
import { ActionFields } from "./action-fields";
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

export interface Subject extends RecordKey {
  noun: "incident" | "case";
  title: string;
}

export interface Order {
  /** Each becomes an operation, in this order. A refusal stops the ones after it. */
  parts: ReviewedChoice[];
  reason: string;
  /** The part that was already sent, while another remains. */
  onPart: (part: ReviewedChoice) => void;
}

const leftOutLabels = {
  done: "Already done",
  underWay: "Under way",
  waiting: "Waiting for approval",
};

function LeftOut({ items }: { items: ContainmentOffer["leftOut"] }): ReactNode {
  return Object.entries(leftOutLabels).map(([why, heading]) => {
    const names = items.filter((item) => item.why === why).map(({ label }) => label);
    return (
      names.length > 0 && (
        <p key={why} className="text-muted">
          {heading}, and left out: <Names names={names} />.
        </p>
      )
    );
  });
}

interface ContainmentApprovalProps {
  choice: ReviewedChoice;
  offer: ContainmentSplit | null;
  isSplit: boolean;
  onSplit: (isSplit: boolean) => void;
}

/** Says what will wait for an admin, and offers to send the rest now. */
function ContainmentApproval({
  choice,
  offer,
  isSplit,
  onSplit,
}: ContainmentApprovalProps): ReactNode {
  const waiting = offer && isSplit ? offer.waiting : choice;
  const reason = waitReason(useMe(), waiting);
  if (reason === null) return null;
  return (
    <>
      {offer && (
        <TickField checked={isSplit} onChange={onSplit}>
          Send now what needs no approval, and request the rest
        </TickField>
      )}
      <WaitNotice>
        {waiting === choice ? (
          <>
            <strong className="font-semibold">This will wait for an admin.</strong> {reason} Nothing
            is sent until one approves it.
          </>
        ) : (
          <>
            <strong className="font-semibold">The rest will wait for an admin.</strong>{" "}
            {stepsTitle(containmentSteps(waiting))}. {reason}
          </>
        )}
      </WaitNotice>
    </>
  );
}

interface Props {
  subject: Subject;
  offer: ContainmentOffer;
  readAt: number;
  onConfirm: (order: Order) => Promise<void>;
}

export function ContainForm({ subject, offer, readAt, onConfirm }: Props): ReactNode {
  const deviceChoice = useDeviceChoice(offer, readAt);
  const devices = deviceChoice.impact.ticked;
  const [sent, setSent] = useState<ReviewedChoice[]>([]);
  // The device's own tick decides. Its action would isolate it again after it was unticked.
  const offered = offer.actions
    .filter(({ plan, device }) => plan.command !== "isolate" || device?.match !== "id")
    .filter((one) => !sent.some((part) => part.actions.includes(one) || isCovered(one, part)));
  const [ticked, setTicked] = useState(() =>
    offered
      .filter(({ plan, byText }) => plan.recommended && !byText && ruleOf(plan.command)?.reversible)
      .slice(0, limits.containmentActions),
  );
  const actions = offered.filter((action) => ticked.includes(action));
  const [scans, setScans] = useState(true);
  const [isThorough, setThorough] = useState(false);
  const [titled] = useState(shortened(`Containment: ${subject.title}`, 200));

  // The scan becomes a task in each device's account, and the summary belongs to only one.
  const name = devices.every(({ account }) => account === subject.account) ? titled : "Containment";
  const scope = isThorough ? "entireComputer" : "criticalAreas";
  const scan = scans ? scanSettings.parse({ name, scope }) : null;
  const choice = { account: subject.account, devices, actions, scan };
  const steps = containmentSteps(choice);
  const [wantsSplit, setWantsSplit] = useState(true);
  const splitOffer = containmentSplit(useMe(), choice);
  const split = wantsSplit ? splitOffer : null;
  const count = useCountConfirmation(devices.length, {
    isNeeded: devices.length > mostWithoutTyping || devices.some(countsAsServer),
  });
  const form = useForm({
    schema: z.object({ reason: requestContainment.body.shape.reason }),
    defaultValues: { reason: "" },
    onSubmit: ({ reason }) =>
      onConfirm({
        parts: split ? [split.atOnce, split.waiting] : [choice],
        reason,
        onPart: takeOffList,
      }),
  });
  const disabledReason =
    (steps.length === 0 && "Tick a device or an action.") ||
    (actions.length > limits.containmentActions &&
      `Tick at most ${limits.containmentActions} actions.`) ||
    (form.values.reason.trim() === "" && "Give a reason.") ||
    count.disabledReason;

  function takeOffList(part: ReviewedChoice): void {
    deviceChoice.impact.remove(part.devices);
    setSent((earlier) => [...earlier, part]);
  }

  return (
    <DialogForm
      form={form}
      isDangerous
      submitLabel={
        split
          ? `${stepsTitle(containmentSteps(split.atOnce))} now, request the rest`
          : stepsTitle(steps) || "Contain"
      }
      disabledReason={disabledReason}
      besideButtons={count.field}
      footer={
        <>
          {" "}
          <TextField
            label="Reason"
            required
            maxLength={limits.commentCharacters}
            {...form.field("reason", "The reason")}
          />
          <ContainmentApproval
            choice={choice}
            offer={splitOffer}
            isSplit={wantsSplit}
            onSplit={setWantsSplit}
          />
        </>
      }
    >
      {offer.waiting.map(({ id, title, requestedBy, rule, requestedAt }) => (
        <WaitNotice key={id}>
          <strong className="font-semibold">A containment is already waiting for approval.</strong>{" "}
          <Author by={requestedBy} rule={rule} /> requested it <Time value={requestedAt} as="ago" />
          : <TextLink href={operationPath(id)}>{title}</TextLink>
        </WaitNotice>
      ))}
      <LeftOut items={offer.leftOut} />
      <Step title="1. Isolate" hint="No network access until released.">
        <DeviceFields offer={offer} choice={deviceChoice} noun={subject.noun} />
      </Step>
      {/* Notes such as "call first" are about the devices, and must be in view with them. */}
      <AccountContacts accounts={[subject, ...devices].map(({ account }) => account)} />
      <Step title="2. Run recommended actions">
        <ActionFields
          noun={subject.noun}
          actions={offered}
          chosen={actions}
          covered={offered.filter((action) => isCovered(action, choice))}
          onChange={setTicked}
        />
        {actions.map(({ plan }, index) => (
          <BlockWarning key={index} plan={plan} accounts={[subject.account]} />
        ))}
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
    </DialogForm>
  );
}

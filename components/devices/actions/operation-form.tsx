import { useRef, useState, type ReactNode } from "react";
import { z } from "zod";
import { AccountContacts } from "@/components/operations/account-contacts";
import { announceOperation } from "@/components/operations/announce";
import { WaitNotice } from "@/components/operations/approval-notice";
import {
  approvalSplit,
  countsAsServer,
  interruptsWork,
  splitTitle,
  type ApprovalSplit,
} from "@/components/operations/device-impact";
import { deviceSpecView } from "@/components/operations/device-spec-view";
import { DialogForm } from "@/components/ui/form-dialog";
import { TextField } from "@/components/ui/labelled-field";
import { TickField } from "@/components/ui/tick-field";
import { mostWithoutTyping, useCountConfirmation } from "@/components/ui/use-count-confirmation";
import { useForm } from "@/components/ui/use-form";
import { requestOperation } from "@/lib/api/operations";
import type { Arguments } from "@/lib/api/route";
import { useMe } from "@/lib/client/me";
import { useRequestOperation } from "@/lib/client/use-request-operation";
import type { DeviceImpact } from "@/lib/model/devices/device-operations";
import { limits } from "@/lib/model/limits";
import type { DeviceSpec, Operation } from "@/lib/model/operations/operation";
import { approvalReason, deviceClass } from "@/lib/model/operations/operation-rules";
import { specTitle } from "@/lib/model/operations/operation-titles";
import { messageOf } from "@/lib/model/problem";
import { typedText } from "@/lib/model/text/typed-text";
import { counted } from "@/lib/model/text/words";
import { ImpactList } from "./impact-list";
import { ImpactNotices } from "./impact-notices";
import { OpenIncidents } from "./open-incidents";
import type { Impact } from "./use-impact";

interface DeviceApprovalProps {
  spec: DeviceSpec;
  devices: DeviceImpact[];
  offer: ApprovalSplit | null;
  isSplit: boolean;
  onSplit: (isSplit: boolean) => void;
}

/** Says that the operation will wait for an admin, and offers to send the rest now. */
function DeviceApproval({
  spec,
  devices,
  offer,
  isSplit,
  onSplit,
}: DeviceApprovalProps): ReactNode {
  const waiting = offer && isSplit ? offer.waiting : devices;
  const reason = approvalReason(useMe(), spec, waiting.map(deviceClass));
  if (reason === null || devices.length === 0) return null;
  const isPart = waiting !== devices;
  return (
    <>
      {offer && (
        <TickField checked={isSplit} onChange={onSplit}>
          Isolate now the {counted(offer.atOnce.length, "device that needs", "devices that need")}{" "}
          no approval, and request the rest
        </TickField>
      )}
      <WaitNotice>
        <strong className="font-semibold">
          {isPart ? `The request for ${counted(waiting.length, "device")}` : "This"} will wait for
          an admin.
        </strong>{" "}
        {reason} {!isPart && "Nothing is sent until one approves it."}
      </WaitNotice>
    </>
  );
}

interface Order {
  spec: DeviceSpec;
  reason: string;
  /** Each becomes an operation, in this order. A refusal stops the ones after it. */
  groups: DeviceImpact[][];
}

function bodyOf(
  { spec: { kind, options }, reason }: Order,
  devices: DeviceImpact[],
  accounts: ReadonlySet<string>,
): Arguments<typeof requestOperation>["body"] {
  const targets = devices.map(({ account, id }) => ({ account, id }));
  const own = new Set(devices.map(({ account }) => account));
  const shared = { reason, targets, otherAccounts: [...accounts].filter((one) => !own.has(one)) };
  switch (kind) {
    case "isolate": {
      const { until, onExpiry, ...onDevice } = options;
      return { kind, options: onDevice, until, onExpiry, ...shared };
    }
    case "release":
      return { kind, ...shared };
    case "reboot":
      return { kind, options, ...shared };
    case "assignConfiguration":
      return { kind, options: { configurationId: options.configurationId }, ...shared };
  }
}

/** `onPart` gets the devices that were already requested while others remain. */
function useDeviceRequest(
  onPart: (devices: DeviceImpact[]) => void,
): (order: Order) => Promise<void> {
  const requester = useRequestOperation(requestOperation);
  // The first operation stays even if the second fails. The reason applies to both.
  const sent = useRef<{ operation: Operation; accounts: Set<string> }>(undefined);

  function explain(error: unknown): never {
    if (!sent.current) throw error;
    const started = counted(sent.current.operation.targetCount, "device");
    throw new Error(
      `The isolation of ${started} has started. The request for the rest, listed above, failed. ${messageOf(error)}`,
    );
  }

  return async (order) => {
    const named = order.groups.flat().map(({ account }) => account);
    const accounts = new Set([...(sent.current?.accounts ?? []), ...named].sort());
    for (const devices of order.groups) {
      const operation = await requester
        .send({ body: bodyOf(order, devices, accounts) })
        .catch(explain);
      if (!operation) continue;
      announceOperation(operation);
      if (devices === order.groups.at(-1)) return;
      sent.current = { operation, accounts };
      onPart(devices);
    }
  };
}

interface Props {
  spec: DeviceSpec;
  /** What is wrong with the operation's own fields, which are the children. */
  invalidReason: string | false;
  impact: Impact;
  /** Whether any of those fields has been changed. */
  isEdited: boolean;
  onSent: () => void;
  children: ReactNode;
}

export function OperationForm({
  spec,
  invalidReason,
  impact,
  isEdited,
  onSent,
  children,
}: Props): ReactNode {
  const { devices, ticked } = impact;
  const [wantsSplit, setWantsSplit] = useState(false);
  const offer = approvalSplit(useMe(), spec, ticked);
  const split = wantsSplit ? offer : null;
  const count = useCountConfirmation(ticked.length, {
    isNeeded: ticked.length > mostWithoutTyping || ticked.some(countsAsServer),
  });
  const send = useDeviceRequest(impact.remove);
  const form = useForm({
    schema: z.object({ reason: typedText }),
    defaultValues: { reason: "" },
    onSubmit: async ({ reason }) => {
      await send({ spec, reason, groups: split ? [split.atOnce, split.waiting] : [ticked] });
      onSent();
    },
  });

  const disabledReason =
    (ticked.length === 0 && "No device is ticked.") ||
    (form.values.reason.trim() === "" && "Give a reason.") ||
    invalidReason ||
    count.disabledReason;
  const only = devices.length === 1 ? devices[0] : undefined;

  return (
    <DialogForm
      form={{ ...form, isDirty: form.isDirty || isEdited }}
      submitLabel={split ? splitTitle(split) : specTitle(spec, ticked.length)}
      isDangerous={deviceSpecView(spec).isDangerous}
      disabledReason={disabledReason}
      besideButtons={count.field}
      // Always visible, so that nobody mistakes a waiting request for one that was sent.
      footer={
        <DeviceApproval
          spec={spec}
          devices={ticked}
          offer={offer}
          isSplit={wantsSplit}
          onSplit={setWantsSplit}
        />
      }
    >
      <ImpactNotices spec={spec} impact={impact} />
      {devices.length > 0 && <ImpactList spec={spec} impact={impact} />}
      {spec.kind === "release" && only?.openIncidents ? <OpenIncidents device={only} /> : null}
      {interruptsWork(spec) && <AccountContacts accounts={devices.map(({ account }) => account)} />}
      <TextField
        label="Reason"
        required
        maxLength={limits.commentCharacters}
        {...form.field("reason", "The reason")}
      />
      {children}
    </DialogForm>
  );
}

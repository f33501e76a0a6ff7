import { useState, type ReactNode } from "react";
import { z } from "zod";
import { approvalSplit, isServer, splitTitle } from "@/components/operations/device-impact";
import { deviceSpecView } from "@/components/operations/device-spec-view";
import { DialogForm } from "@/components/ui/form-dialog";
import { TextField } from "@/components/ui/labelled-field";
import { mostWithoutTyping, useCountConfirmation } from "@/components/ui/use-count-confirmation";
import { useForm } from "@/components/ui/use-form";
import { useMe } from "@/lib/client/me";
import { limits } from "@/lib/model/limits";
import type { DeviceSpec } from "@/lib/model/operations/operation";
import { specTitle } from "@/lib/model/operations/operation-titles";
import { typedText } from "@/lib/model/text/typed-text";
import { DeviceApproval } from "./device-approval";
import { ImpactList } from "./impact-list";
import { ImpactNotices } from "./impact-notices";
import { OpenIncidents } from "./open-incidents";
import { useDeviceRequest } from "./use-device-request";
import type { Impact } from "./use-impact";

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
    isNeeded: ticked.length > mostWithoutTyping || ticked.some(isServer),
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

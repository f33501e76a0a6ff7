import { useState, type ReactNode } from "react";
import { deviceDeedView } from "@/components/operations/device-deed-view";
import { ConfirmButtons, DialogFooter } from "@/components/ui/confirm-buttons";
import { TextField } from "@/components/ui/labelled-field";
import { Notice } from "@/components/ui/notice";
import { Untrusted } from "@/components/ui/untrusted";
import { mostWithoutTyping, useCountConfirmation } from "@/components/ui/use-count-confirmation";
import { useMe } from "@/lib/client/me";
import { approvalSplit, isServer, splitTitle } from "@/lib/model/device-impact";
import { limits } from "@/lib/model/limits";
import type { DeviceDeed } from "@/lib/model/operation";
import { deedTitle } from "@/lib/model/operation-titles";
import { counted } from "@/lib/model/words";
import { DeviceApproval } from "./device-approval";
import { ImpactList } from "./impact-list";
import { ImpactNotices } from "./impact-notices";
import { OpenIncidents } from "./open-incidents";
import type { DeviceRequester } from "./use-device-request";
import type { Impact } from "./use-impact";

function Refusal({ request: { error, part } }: { request: DeviceRequester }): ReactNode {
  if (!error) return null;
  return (
    <Notice tone="danger">
      {part &&
        `The isolation of ${counted(part.targetCount, "device")} has started. The request for the rest, listed above, failed. `}
      <Untrusted>{error.message}</Untrusted>
    </Notice>
  );
}

interface Props {
  deed: DeviceDeed;
  /** What is wrong with the deed's own fields, which are the children. */
  fault: string | false;
  impact: Impact;
  request: DeviceRequester;
  onClose: () => void;
  children: ReactNode;
}

export function DeedForm({ deed, fault, impact, request, onClose, children }: Props): ReactNode {
  const { devices, ticked } = impact;
  const [reason, setReason] = useState("");
  const [wantsSplit, setWantsSplit] = useState(false);
  const offer = approvalSplit(useMe(), deed, ticked);
  const split = wantsSplit ? offer : null;
  const count = useCountConfirmation(ticked.length, {
    isNeeded: ticked.length > mostWithoutTyping || ticked.some(isServer),
  });

  const obstacle =
    (ticked.length === 0 && "No device is ticked.") ||
    (reason.trim() === "" && "Give a reason.") ||
    fault ||
    count.obstacle;
  const only = devices.length === 1 ? devices[0] : undefined;

  return (
    <form
      noValidate
      className="flex min-h-0 flex-col gap-3"
      onSubmit={(event) => {
        event.preventDefault();
        const groups = split ? [split.atOnce, split.waiting] : [ticked];
        if (!obstacle && !request.isBusy) request.send({ deed, reason, groups });
      }}
    >
      <div className="-m-1 space-y-3 overflow-y-auto p-1">
        <ImpactNotices deed={deed} impact={impact} />
        {devices.length > 0 && <ImpactList deed={deed} impact={impact} />}
        {deed.kind === "release" && only?.openIncidents ? <OpenIncidents device={only} /> : null}
        <TextField
          label="Reason"
          required
          value={reason}
          maxLength={limits.commentCharacters}
          onChange={setReason}
        />
        {children}
      </div>
      {/* Never scrolled out of sight: nobody may believe that a waiting request has acted. */}
      <DialogFooter>
        <DeviceApproval
          deed={deed}
          devices={ticked}
          offer={offer}
          isSplit={wantsSplit}
          onSplit={setWantsSplit}
        />
        <Refusal request={request} />
        <ConfirmButtons
          deed={split ? splitTitle(split) : deedTitle(deed, ticked.length)}
          isDangerous={deviceDeedView(deed).isDangerous}
          isBusy={request.isBusy}
          obstacle={obstacle}
          onCancel={onClose}
        >
          {count.field}
        </ConfirmButtons>
      </DialogFooter>
    </form>
  );
}

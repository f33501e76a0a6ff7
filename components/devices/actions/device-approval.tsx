import type { ReactNode } from "react";
import { WaitNotice } from "@/components/operations/approval-notice";
import type { ApprovalSplit } from "@/components/operations/device-impact";
import { TickField } from "@/components/ui/tick-field";
import { useMe } from "@/lib/client/me";
import type { DeviceImpact } from "@/lib/model/devices/device-operations";
import type { DeviceSpec } from "@/lib/model/operations/operation";
import { approvalReason } from "@/lib/model/operations/operation-rules";
import { counted } from "@/lib/model/text/words";

interface Props {
  spec: DeviceSpec;
  devices: DeviceImpact[];
  offer: ApprovalSplit | null;
  isSplit: boolean;
  onSplit: (isSplit: boolean) => void;
}

/** Says that the operation will wait for an admin, and offers to send the rest now. */
export function DeviceApproval({ spec, devices, offer, isSplit, onSplit }: Props): ReactNode {
  const waiting = offer && isSplit ? offer.waiting : devices;
  const types = waiting.map(({ type }) => type);
  const reason = approvalReason(useMe(), spec, types);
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

import type { ReactNode } from "react";
import { Names } from "@/components/devices/actions/impact-notices";
import { WaitNotice } from "@/components/operations/approval-notice";
import { useMe } from "@/lib/client/me";
import type { DeviceImpact } from "@/lib/model/device-deeds";
import type { ContainmentStep } from "@/lib/model/operation";
import { isOrdinaryDevice, stepsReason } from "@/lib/model/operation-rules";

interface Props {
  steps: ContainmentStep[];
  devices: DeviceImpact[];
}

/** Says that the whole will wait for an admin and, if there is a way, how to act now on the rest. */
export function ContainmentApproval({ steps, devices }: Props): ReactNode {
  const me = useMe();
  const types = devices.map(({ type }) => type);
  const reason = stepsReason(me, steps, types);
  if (reason === null) return null;
  const ordinary = types.filter(isOrdinaryDevice);
  const canGoAhead = ordinary.length > 0 && stepsReason(me, steps, ordinary) === null;
  const guarded = devices.filter(({ type }) => !isOrdinaryDevice(type));
  return (
    <WaitNotice>
      <strong className="font-semibold">This will wait for an admin.</strong> {reason} Nothing is
      sent until one approves it.
      {canGoAhead && (
        <>
          {" "}
          To start at once, untick <Names names={guarded.map(({ hostName }) => hostName)} />.
        </>
      )}
    </WaitNotice>
  );
}

import { useState, type ReactNode } from "react";
import { toast } from "sonner";
import { useRequestObstacle } from "@/components/operations/use-request-action";
import { Button } from "@/components/ui/button";
import { ConfirmButtons, DialogFooter } from "@/components/ui/confirm-buttons";
import { Dialog } from "@/components/ui/dialog";
import { Notice } from "@/components/ui/notice";
import { Time } from "@/components/ui/time";
import { Untrusted } from "@/components/ui/untrusted";
import { extendIsolation } from "@/lib/api/devices";
import { useCan, useInAccount, useMe } from "@/lib/client/me";
import { useApiMutation } from "@/lib/client/use-api-mutation";
import { useClock } from "@/lib/client/use-clock";
import { useTimeZone } from "@/lib/client/use-time-zone";
import { isCutOff, type Device, type IsolationRecord } from "@/lib/model/device";
import { keyOf } from "@/lib/model/held-list";
import { reveal } from "@/lib/model/hidden-characters";
import { endOf, presetTime, type EndChoice } from "@/lib/model/isolation-end";
import { messageOf } from "@/lib/model/problem";
import { HOUR, toIso } from "@/lib/model/time";
import { formatExact } from "@/lib/model/time-format";
import { EndFields } from "./end-fields";
import { endEffects } from "./isolation-fields";

interface Frozen {
  device: Device;
  record: IsolationRecord;
  openedAt: number;
}

function EndDialog({
  device,
  record,
  openedAt,
  onClose,
}: Frozen & { onClose: () => void }): ReactNode {
  const zone = useTimeZone();
  const { twoPersonRule } = useMe();
  const mayShorten = useCan("operations:unattended") && !(twoPersonRule && record.needsApproval);
  const ends = record.until === null ? 0 : Date.parse(record.until);
  const extending = ends > openedAt ? ends : undefined;
  const [choice, setChoice] = useState<EndChoice>({
    kind: "preset",
    time: presetTime(extending ?? openedAt, 4 * HOUR),
  });
  const [refusal, setRefusal] = useState<string>();
  const { send, isBusy } = useApiMutation(extendIsolation, {
    subject: `device ${keyOf(device)}`,
    deed: "extend",
  });

  const name = reveal(device.hostName) + useInAccount(device.account);
  const { time } = endOf(choice, { now: openedAt, zone });
  const fault = useClock((now) => endOf(choice, { now, zone }).fault ?? false);
  const isTooSoon = !mayShorten && time !== null && time < ends;
  const obstacle = fault || (isTooSoon && "To end it sooner, request a release.");

  async function save(until: number): Promise<void> {
    const params = { account: device.account, id: device.id };
    if (!(await send({ params, body: { until: toIso(until) } }))) return;
    toast(`The isolation of ${name} ends ${formatExact(until, zone)}`);
    onClose();
  }

  return (
    <Dialog
      size="medium"
      title={`End of the isolation of ${name}`}
      onClose={() => isBusy || onClose()}
    >
      <form
        noValidate
        className="-m-1 space-y-3 overflow-y-auto p-1"
        onSubmit={(event) => {
          event.preventDefault();
          if (!obstacle && !isBusy && time !== null)
            save(time).catch((error: unknown) => setRefusal(messageOf(error)));
        }}
      >
        <p>
          {record.until === null ? (
            "It has no end."
          ) : (
            <>
              Its end {extending ? "is" : "was"} <Time value={record.until} as="exact" />.
            </>
          )}
        </p>
        <EndFields openedAt={openedAt} extending={extending} choice={choice} onChange={setChoice} />
        <p className="text-muted">
          {endEffects[record.onExpiry]}
          {record.onExpiry === "release" && record.needsApproval && " An admin must approve it."}
        </p>
        {refusal && (
          <Notice tone="danger">
            <Untrusted>{refusal}</Untrusted>
          </Notice>
        )}
        <DialogFooter>
          <ConfirmButtons
            deed="Set the end"
            isBusy={isBusy}
            obstacle={obstacle}
            onCancel={onClose}
          />
        </DialogFooter>
      </form>
    </Dialog>
  );
}

const madeElsewhere = "It was not isolated through Parapet. To give it an end, isolate it again.";

export function ExtendIsolation({ device }: { device: Device }): ReactNode {
  const [frozen, setFrozen] = useState<Frozen>();
  const record = device.isolationRecord;
  const obstacle = useRequestObstacle() || (!record && madeElsewhere);
  return (
    <>
      {(record || isCutOff(device)) && (
        <Button
          unavailable={obstacle}
          onClick={() => record && setFrozen({ device, record, openedAt: Date.now() })}
        >
          {record?.until ? "Extend…" : "Set an end…"}
        </Button>
      )}
      {frozen && <EndDialog {...frozen} onClose={() => setFrozen(undefined)} />}
    </>
  );
}

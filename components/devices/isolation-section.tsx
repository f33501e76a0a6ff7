import { useState, type ReactNode } from "react";
import { toast } from "sonner";
import { EndFields } from "@/components/devices/actions/end-fields";
import { endEffects } from "@/components/devices/actions/isolation-fields";
import { useRequestDisabledReason } from "@/components/operations/use-request-action";
import { Author } from "@/components/ui/author";
import { Button } from "@/components/ui/button";
import { Fact, Facts, Section } from "@/components/ui/facts";
import { FormDialog } from "@/components/ui/form-dialog";
import { Notice } from "@/components/ui/notice";
import { TextFact } from "@/components/ui/text-fact";
import { TextLink } from "@/components/ui/text-link";
import { Time } from "@/components/ui/time";
import { Untrusted } from "@/components/ui/untrusted";
import { useForm } from "@/components/ui/use-form";
import { extendIsolation } from "@/lib/api/devices/devices";
import { useCan, useInAccount, useMe } from "@/lib/client/me";
import { useApiMutation } from "@/lib/client/use-api-mutation";
import { useClock } from "@/lib/client/use-clock";
import { useTimeZone } from "@/lib/client/use-time-zone";
import { isCutOff, type Device, type IsolationRecord } from "@/lib/model/devices/device";
import { endOf, presetTime, type EndChoice } from "@/lib/model/devices/isolation-end";
import { keyOf } from "@/lib/model/lists/list";
import { operationPath } from "@/lib/model/record-paths";
import { reveal } from "@/lib/model/text/hidden-characters";
import { HOUR, toIso } from "@/lib/model/time/time";
import { formatExact } from "@/lib/model/time/time-format";
import { sequelOf, useIsOverdue } from "./isolation-end";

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
  const { send } = useApiMutation(extendIsolation, {
    subject: `device ${keyOf(device)}`,
    purpose: "extend",
  });

  const name = reveal(device.hostName) + useInAccount(device.account);
  const defaultValues: { end: EndChoice } = {
    end: { kind: "preset", time: presetTime(extending ?? openedAt, 4 * HOUR) },
  };
  const form = useForm({
    schema: extendIsolation.body,
    defaultValues,
    toInput: (values) => {
      const { time } = endOf(values.end, { now: openedAt, zone });
      return time === null ? {} : { until: toIso(time) };
    },
    onSubmit: ({ until }) => save(until),
  });
  const choice = form.values.end;
  const { time } = endOf(choice, { now: openedAt, zone });
  const fieldError = useClock((now) => endOf(choice, { now, zone }).fieldError ?? false);
  const isTooSoon = !mayShorten && time !== null && time < ends;
  const disabledReason = fieldError || (isTooSoon && "To end it sooner, request a release.");

  async function save(until: number): Promise<void> {
    const params = { account: device.account, id: device.id };
    if (!(await send({ params, body: { until: toIso(until) } }))) return;
    toast(`The isolation of ${name} ends ${formatExact(until, zone)}`);
    onClose();
  }

  return (
    <FormDialog
      form={form}
      size="medium"
      title={`End of the isolation of ${name}`}
      submitLabel="Set the end"
      disabledReason={disabledReason}
      onClose={onClose}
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
      <EndFields
        openedAt={openedAt}
        extending={extending}
        choice={choice}
        onChange={form.field("end").onChange}
      />
      <p className="text-muted">
        {endEffects[record.onExpiry]}
        {record.onExpiry === "release" && record.needsApproval && " An admin must approve it."}
      </p>
    </FormDialog>
  );
}

const madeElsewhere = "It was not isolated through Parapet. To give it an end, isolate it again.";

function ExtendIsolation({ device }: { device: Device }): ReactNode {
  const [frozen, setFrozen] = useState<Frozen>();
  const record = device.isolationRecord;
  const disabledReason = useRequestDisabledReason() || (!record && madeElsewhere);
  return (
    <>
      {(record || isCutOff(device)) && (
        <Button
          unavailable={disabledReason}
          onClick={() => record && setFrozen({ device, record, openedAt: Date.now() })}
        >
          {record?.until ? "Extend…" : "Set an end…"}
        </Button>
      )}
      {frozen && <EndDialog {...frozen} onClose={() => setFrozen(undefined)} />}
    </>
  );
}

export function IsolationSection({ device }: { device: Device }): ReactNode {
  const { isolationRecord: record } = device;
  const isOverdue = useIsOverdue(device);
  if (!record) {
    if (!isCutOff(device)) return null;
    return (
      <Section title="Isolation">
        <p className="text-muted">
          It was isolated outside Parapet, so who did it, why and when are not known here. It stays
          isolated until someone releases it.
        </p>
        <ExtendIsolation device={device} />
      </Section>
    );
  }
  const { by, rule, reason, since, until, note, operationId } = record;
  return (
    <Section title="Isolation">
      {isOverdue && (
        <Notice tone="warning">
          <p className="font-medium">
            This isolation was to end <Time value={until} as="ago" />.
          </p>
          {note !== null && <Untrusted>{note}</Untrusted>}
        </Notice>
      )}
      <Facts>
        <Fact label="By">
          <Author by={by} rule={rule} />
        </Fact>
        {reason === null ? (
          <Fact label="Why">
            <span className="text-muted">Shown only to people who may read its receipt</span>
          </Fact>
        ) : (
          <TextFact label="Why">{reason}</TextFact>
        )}
        <Fact label="Since">
          <Time value={since} as="exact" />
        </Fact>
        <Fact label="Until">{until === null ? "No end" : <Time value={until} as="exact" />}</Fact>
        {!(isOverdue && note !== null) && <TextFact label="Then">{sequelOf(record)}</TextFact>}
      </Facts>
      <div className="flex flex-wrap items-center gap-x-3 gap-y-2">
        <ExtendIsolation device={device} />
        {reason !== null && <TextLink href={operationPath(operationId)}>Open the receipt</TextLink>}
      </div>
    </Section>
  );
}

import type { ReactNode } from "react";
import { Fact, Facts, Section } from "@/components/ui/facts";
import { Notice } from "@/components/ui/notice";
import { TextFact } from "@/components/ui/text-fact";
import { TextLink } from "@/components/ui/text-link";
import { Time } from "@/components/ui/time";
import { Untrusted } from "@/components/ui/untrusted";
import { isCutOff, type Device } from "@/lib/model/devices/device";
import { operationPath } from "@/lib/model/record-paths";
import { ExtendIsolation } from "./actions/extend-isolation";
import { sequelOf, useIsOverdue } from "./isolation-end";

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
  const { by, reason, since, until, note, operationId } = record;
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
        <TextFact label="By">{by}</TextFact>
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

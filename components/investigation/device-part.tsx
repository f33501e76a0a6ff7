import { Laptop } from "lucide-react";
import type { ReactNode } from "react";
import { LastSeen } from "@/components/devices/last-seen";
import { DeviceState } from "@/components/ui/device-state";
import { Fact, Facts } from "@/components/ui/facts";
import { Untrusted } from "@/components/ui/untrusted";
import {
  contextNotes,
  countedLists,
  protectionIssues,
  type DeviceContext,
} from "@/lib/model/investigation/incident-context";
import { Part, ReadAt } from "./part";
import { eventLine, RecordLines } from "./record-lines";
import { RiskInBrief } from "./risk-in-brief";
import { TallyLink } from "./tally-link";

export function DevicePart({ of }: { of: DeviceContext }): ReactNode {
  const { device, match, state, risk, criticalPatches, events } = of;
  const issues = protectionIssues(of);
  return (
    <Part
      icon={Laptop}
      title={device.hostName}
      kind="host"
      restsOn={[state, risk, criticalPatches, events]}
    >
      {match === "name" && <p className="text-muted">{contextNotes.likelyDevice}</p>}
      <Facts>
        <Fact label="Isolation">
          <span>
            <DeviceState of="isolation" value={device.isolation} />
            <span className="text-muted"> · </span>
            <LastSeen lastSeen={device.lastSeen} prefix="Seen " />
          </span>
          <ReadAt of={state} />
        </Fact>
        <Fact label="Protection">
          <span>
            <DeviceState of="protection" value={device.protection} />{" "}
            {issues && <Untrusted>{issues}</Untrusted>}
          </span>
        </Fact>
        <Fact label="Risk">
          <span>
            <RiskInBrief of={of} />
          </span>
          <ReadAt of={risk} />
        </Fact>
        <Fact label="Patches">
          <div className="min-w-0 flex-1">
            <p className="flex">
              <TallyLink tally={criticalPatches} of={countedLists.criticalPatches} />
              <ReadAt of={criticalPatches} />
            </p>
            {criticalPatches.items.map(({ id, name }) => (
              <p key={id} className="truncate text-muted">
                <Untrusted>{name}</Untrusted>
              </p>
            ))}
          </div>
        </Fact>
        <Fact label="Within an hour">
          <TallyLink tally={events} of={countedLists.events} />
          <ReadAt of={events} />
        </Fact>
      </Facts>
      <RecordLines
        label="Events within an hour"
        home={device.account}
        lines={events.items.map(eventLine)}
      />
    </Part>
  );
}

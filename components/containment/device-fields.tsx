import type { ReactNode } from "react";
import { ImpactList } from "@/components/devices/actions/impact-list";
import { ImpactNotices, Names } from "@/components/devices/actions/impact-notices";
import { Badge } from "@/components/ui/badge";
import { MissingDataList } from "@/components/ui/missing-data-list";
import { Notice } from "@/components/ui/notice";
import { TickField } from "@/components/ui/tick-field";
import type { ContainmentOffer, DeviceTie } from "@/lib/model/containment/containment";
import { openEndedIsolation } from "@/lib/model/operations/operation-rules";
import { counted, shortened } from "@/lib/model/text/words";
import type { DeviceChoice } from "./use-device-choice";

interface Props {
  offer: ContainmentOffer;
  choice: DeviceChoice;
}

function Origin({ own, incidents, events }: DeviceTie): ReactNode {
  const records = [
    incidents > 0 && counted(incidents, "incident"),
    events > 0 && counted(events, "event"),
  ];
  return (
    <span className="text-small text-muted">
      {own ? "This incident" : `Hash in ${records.filter(Boolean).join(", ")}`}
    </span>
  );
}

function Doubts({ match, byText, released }: DeviceTie): ReactNode {
  return (
    <>
      {match === "name" && <Badge tone="warning">Matched by name</Badge>}
      {byText && <Badge tone="warning">Tied only by text</Badge>}
      {released && <Badge tone="neutral">Released</Badge>}
    </>
  );
}

function Widening({ offer, choice }: Props): ReactNode {
  const { hashes, hashesIncomplete } = offer;
  const { others, isWidened, widen } = choice;
  if (hashes.length === 0)
    return <p className="text-muted">The incident has no hash to look for on other devices.</p>;
  return (
    <>
      {others.length > 0 ? (
        <TickField checked={isWidened} onChange={widen}>
          Widen to the {counted(others.length, "other device")} with the same hash{" "}
          <span className="font-mono text-small/5 text-muted" title={hashes.join("\n")}>
            {hashes.map((hash) => shortened(hash, 11)).join(" ")}
          </span>
        </TickField>
      ) : (
        <p className="text-muted">
          The incidents and events that Parapet holds show its hash on no other device.
        </p>
      )}
      <MissingDataList missing={hashesIncomplete}>The hash may be on more devices.</MissingDataList>
    </>
  );
}

/** Affected hosts that isolating these devices will not cover. */
function Unmatched({ offer, choice }: Props): ReactNode {
  const isSearched = choice.isWidened || choice.others.length === 0;
  const names = offer.unmatched.filter(({ own }) => own || isSearched).map(({ name }) => name);
  if (names.length === 0) return null;
  return (
    <Notice tone="warning">
      {counted(names.length, "host matches", "hosts match")} no single device in the inventory, and{" "}
      {names.length === 1 ? "is" : "are"} not listed: <Names names={names} />.
    </Notice>
  );
}

export function DeviceFields({
  offer,
  choice,
  noun,
}: Props & { noun: "incident" | "case" }): ReactNode {
  const { impact, tieOf } = choice;
  const isAnyByName = impact.devices.some((device) => tieOf(device)?.match === "name");
  return (
    <>
      {noun === "incident" && <Widening offer={offer} choice={choice} />}
      {impact.devices.length > 0 ? (
        <ImpactList
          spec={openEndedIsolation}
          impact={impact}
          remarkOn={(device) => {
            const tie = tieOf(device);
            return (
              tie && (
                <>
                  {noun === "incident" && <Origin {...tie} />}
                  <Doubts {...tie} />
                </>
              )
            );
          }}
        />
      ) : (
        <p className="text-muted">
          {noun === "incident"
            ? "This incident is not on any device that Parapet knows."
            : "No device that Parapet knows is left to isolate."}
        </p>
      )}
      {isAnyByName && (
        <p className="text-muted">
          A device that is matched by name may be another one. Tick it if it is the one you mean.
        </p>
      )}
      {impact.devices.some((device) => tieOf(device)?.byText) && (
        <p className="text-muted">
          An attacker can choose a name in text. Tick such a device if it belongs to this attack.
        </p>
      )}
      {/* A notice keeps its height while devices are unticked, but not when the list is replaced. */}
      <ImpactNotices key={impact.devices.length} spec={openEndedIsolation} impact={impact} />
      <Unmatched offer={offer} choice={choice} />
    </>
  );
}

import { useMemo, type ReactNode } from "react";
import { countsByAccount, impactSentences } from "@/components/operations/device-impact";
import { AccountName } from "@/components/ui/account-name";
import { MissingDataList } from "@/components/ui/missing-data-list";
import { Notice } from "@/components/ui/notice";
import { Untrusted } from "@/components/ui/untrusted";
import type { DeviceImpact } from "@/lib/model/devices/device-operations";
import type { RecordKey } from "@/lib/model/lists/list";
import type { DeviceSpec } from "@/lib/model/operations/operation";
import { andMore, counted, formatCount } from "@/lib/model/text/words";
import type { Impact } from "./use-impact";

const mostNamed = 3;

export function Names({ names }: { names: string[] }): ReactNode {
  return (
    <>
      <Untrusted>{names.slice(0, mostNamed).join(", ")}</Untrusted>
      {andMore(names.length, mostNamed)}
    </>
  );
}

const sharers = [
  { sharer: "parapet", owner: "Parapet's own host", risk: "this console" },
  { sharer: "browser", owner: "your browser", risk: "you" },
] as const;

function SharedAddresses({
  kind,
  impact,
}: {
  kind: DeviceSpec["kind"];
  impact: Impact;
}): ReactNode {
  return sharers.map(({ sharer, owner, risk }) => {
    const flagged = impact.devices.filter(({ sharesAddressWith }) => sharesAddressWith === sharer);
    if (flagged.length === 0) return null;
    const [has, it] = flagged.length === 1 ? ["has", "it"] : ["have", "them"];
    return (
      <p key={sharer} className="font-medium">
        <Names names={flagged.map(({ hostName }) => hostName)} /> {has} the address of {owner}
        {(kind === "isolate" || kind === "reboot") && `, so this could cut ${risk} off`}.{" "}
        {flagged.some(impact.isTicked)
          ? `You have included ${it}.`
          : `Tick ${it} to include ${it}.`}
      </p>
    );
  });
}

function Accounts({ devices }: { devices: DeviceImpact[] }): ReactNode {
  const counts = [...countsByAccount(devices)];
  if (counts.length < 2) return null;
  return (
    <p>
      {counts.map(([account, count], index) => (
        <span key={account}>
          {formatCount(count)} in <AccountName id={account} />
          {index < counts.length - 1 ? ", " : "."}
        </span>
      ))}
    </p>
  );
}

function MissingDevices({ missing }: { missing: RecordKey[] }): ReactNode {
  if (missing.length === 0) return null;
  return (
    <Notice tone="warning">
      {counted(missing.length, "device is", "devices are")} not in the inventory, and left out:{" "}
      <Names names={missing.map(({ id }) => id)} />.
    </Notice>
  );
}

/** Unticking a device shortens the notice, which must not move the list under the pointer. */
function keepHeight(element: HTMLElement | null): void {
  if (element) element.style.minHeight = `${element.offsetHeight}px`;
}

export function ImpactNotices({ spec, impact }: { spec: DeviceSpec; impact: Impact }): ReactNode {
  const { devices, ticked, readAt } = impact;
  const isNotable = useMemo(
    () =>
      impactSentences(spec, devices, readAt).length > 0 ||
      countsByAccount(devices).size > 1 ||
      devices.some(({ sharesAddressWith }) => sharesAddressWith !== null),
    [spec, devices, readAt],
  );
  const sentences = useMemo(() => impactSentences(spec, ticked, readAt), [spec, ticked, readAt]);
  const unticked = devices.length - ticked.length;
  return (
    <>
      {isNotable && (
        <Notice tone="warning">
          <div ref={keepHeight}>
            <SharedAddresses kind={spec.kind} impact={impact} />
            <Accounts devices={ticked} />
            <p>
              {sentences.join(" ") ||
                (unticked > 0 && `${counted(unticked, "is", "are")} left out.`)}
            </p>
          </div>
        </Notice>
      )}
      <MissingDevices missing={impact.missing} />
      <MissingDataList missing={impact.incomplete}>
        What is shown here may be out of date.
      </MissingDataList>
    </>
  );
}

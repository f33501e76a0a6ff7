import { useState, type ReactNode } from "react";
import { DeviceDialog } from "@/components/devices/actions/device-actions";
import { ScanButton } from "@/components/operations/scan-button";
import { useRequestDisabledReason } from "@/components/operations/use-request-action";
import { Button } from "@/components/ui/button";
import { createCase } from "@/lib/api/cases/cases";
import { useCan, useMe } from "@/lib/client/me";
import { MAX_BLOCKED_AT_ONCE } from "@/lib/model/actions/blocked-address";
import type { RecordKey } from "@/lib/model/lists/list";
import { roleDescriptions } from "@/lib/model/people/people";
import { counted, formatCount } from "@/lib/model/text/words";
import type { Indicator } from "@/lib/model/watchlists/indicator";
import type { HitSummary } from "@/lib/model/watchlists/watchlist";
import { BlockDialog, type BlockChoice } from "./block-dialog";
import { CaseDialog } from "./case-dialog";

interface Props {
  summary: HitSummary;
  /** In their canonical spelling. */
  indicators: Indicator[];
  devices: RecordKey[];
  reason: string;
}

function valuesOf(indicators: readonly Indicator[]): Pick<BlockChoice, "addresses" | "networks"> {
  const values = indicators
    .filter(({ type }) => type === "address")
    .map(({ value }) => value.replace(/^([\d.]+)\/32$|\/128$/, "$1"));
  const distinct = [...new Set(values)];
  return {
    addresses: distinct.filter((value) => !value.includes("/")),
    networks: distinct.filter((value) => value.includes("/")),
  };
}

function blockDisabledReason({ addresses, networks }: BlockChoice): string | false {
  if (addresses.length > MAX_BLOCKED_AT_ONCE)
    return `There are ${formatCount(addresses.length)} addresses, and an operation blocks at most ${formatCount(MAX_BLOCKED_AT_ONCE)}.`;
  if (addresses.length > 0) return false;
  return networks.length > 0
    ? "The vendor blocks only single addresses, and not networks."
    : "No indicator is an address.";
}

/** What can be done about a sweep's hits. Each dialog keeps its targets as they were at the click. */
export function ResultActions({ summary, indicators, devices, reason }: Props): ReactNode {
  const [incidents, setIncidents] = useState<HitSummary["openIncidents"]>();
  const [isolated, setIsolated] = useState<RecordKey[]>();
  const [blocked, setBlocked] = useState<BlockChoice>();
  const { label: role } = roleDescriptions[useMe().role];
  const canMakeCase = useCan(createCase.permission);
  const cannotRequest = useRequestDisabledReason();
  const { openIncidents, accounts } = summary;
  const all = valuesOf(indicators);
  // Of a feed that is too long to block, those that were seen can still be.
  const onlyHit = all.addresses.length > MAX_BLOCKED_AT_ONCE && valuesOf(summary.indicators);
  const isNarrowed = onlyHit && onlyHit.addresses.length > 0;
  const block = {
    ...(isNarrowed ? onlyHit : all),
    accounts: accounts.map(({ account }) => account),
    accountsHit: accounts.flatMap((one) => (one.incidents + one.events > 0 ? one.account : [])),
    reason,
  };
  const these = counted(devices.length, "device");
  return (
    <>
      <Button
        unavailable={
          (!canMakeCase && `The ${role} role cannot make a case.`) ||
          (openIncidents.length === 0 && "No open incident matches.")
        }
        onClick={() => setIncidents(openIncidents)}
      >
        Make a case…
      </Button>
      <ScanButton targets={devices} label={devices.length > 0 ? `Scan ${these}…` : undefined} />
      <Button
        unavailable={cannotRequest || (devices.length === 0 && "There is no device to isolate.")}
        onClick={() => setIsolated(devices.map(({ account, id }) => ({ account, id })))}
      >
        {devices.length > 0 ? `Isolate ${these}…` : "Isolate…"}
      </Button>
      <Button
        unavailable={cannotRequest || blockDisabledReason(block)}
        onClick={() => setBlocked(block)}
      >
        {isNarrowed ? "Block addresses with hits…" : "Block addresses…"}
      </Button>
      {incidents && <CaseDialog incidents={incidents} onClose={() => setIncidents(undefined)} />}
      {isolated && (
        <DeviceDialog kind="isolate" targets={isolated} onClose={() => setIsolated(undefined)} />
      )}
      {blocked && <BlockDialog {...blocked} onClose={() => setBlocked(undefined)} />}
    </>
  );
}

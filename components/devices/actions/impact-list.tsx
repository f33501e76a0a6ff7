import type { UseQueryResult } from "@tanstack/react-query";
import { clsx } from "clsx";
import { useMemo, useState, type ReactNode } from "react";
import { useDeviceScans } from "@/components/devices/use-device-scans";
import { countsAsServer, countsByAccount, isServer } from "@/components/operations/device-impact";
import { ScanLink } from "@/components/operations/scan-link";
import { Button } from "@/components/ui/button";
import { Time } from "@/components/ui/time";
import { useVirtualRows } from "@/components/ui/use-virtual-rows";
import { ServerMessage } from "@/components/ui/vendor-text";
import type { DeviceImpact } from "@/lib/model/devices/device-operations";
import { keyOf } from "@/lib/model/lists/list";
import type { DeviceSpec } from "@/lib/model/operations/operation";
import { fold } from "@/lib/model/search/fold";
import { scanScopeLabels, verdictSince, type DeviceScan } from "@/lib/model/tasks/scan";
import { counted } from "@/lib/model/text/words";
import { ImpactRow } from "./impact-row";
import { resultOf } from "./scan-result";
import type { Impact } from "./use-impact";

const mostWithoutSearch = 8;

interface Props {
  spec: DeviceSpec;
  impact: Impact;
  /** Why a device is on the list. */
  remarkOn?: (device: DeviceImpact) => ReactNode;
}

interface ScanSinceProps {
  device: DeviceImpact;
  /** The newest scan of each device in the dialog. */
  scans: UseQueryResult<DeviceScan[]>;
  tabIndex: number;
}

function Line({ isCalm, children }: { isCalm?: boolean; children: ReactNode }): ReactNode {
  return <p className={clsx("w-full", isCalm ? "text-muted" : "text-warning")}>{children}</p>;
}

/** Whether a scan since its isolation came back clean. */
function ScanSince({ device, scans: { data, error }, tabIndex }: ScanSinceProps): ReactNode {
  if (error) {
    return (
      <Line>
        Its scans could not be read. <ServerMessage>{error.message}</ServerMessage>
      </Line>
    );
  }
  if (!data) return <Line isCalm>Reading its scans…</Line>;

  const { account, id, isolatedSince } = device;
  const scan = data.find((one) => one.account === account && one.deviceId === id);
  const verdict = isolatedSince === null ? null : verdictSince(scan ? [scan] : [], isolatedSince);
  if (verdict === "none") return <Line>No scan from Parapet since its isolation</Line>;
  if (!scan) return <Line>No scan from Parapet on record</Line>;
  return (
    <Line isCalm={verdict === "clean"}>
      {verdict === null ? "Last scan" : "Scan since its isolation"}:{" "}
      <ScanLink scan={scan} tabIndex={tabIndex}>
        {resultOf(scan).label}
      </ScanLink>{" "}
      · {scanScopeLabels[scan.scope]} · <Time value={scan.timestamp} as="ago" />
      {verdict === null && " · Isolation time unknown"}
    </Line>
  );
}

interface RowsProps extends Props {
  rows: DeviceImpact[];
  scans: UseQueryResult<DeviceScan[]>;
}

function Rows({ spec, impact, remarkOn, rows, scans }: RowsProps): ReactNode {
  const spansAccounts = useMemo(() => countsByAccount(impact.devices).size > 1, [impact.devices]);
  const { scroller, listProps, shown } = useVirtualRows(rows, "[role=checkbox]");
  return (
    <div ref={scroller} className="max-h-50 overflow-y-auto rounded-md border">
      <ul aria-label="Devices" {...listProps}>
        {shown.map(({ row: device, index, tabIndex, itemProps }) => (
          <li
            key={keyOf(device)}
            {...itemProps}
            className={clsx(
              "absolute inset-x-0 border-b",
              index === rows.length - 1 && "border-transparent",
            )}
          >
            <ImpactRow
              spec={spec}
              device={device}
              impact={impact}
              showsAccount={spansAccounts}
              tabIndex={tabIndex}
              remark={remarkOn?.(device)}
            >
              {spec.kind === "release" && (
                <ScanSince device={device} scans={scans} tabIndex={tabIndex} />
              )}
            </ImpactRow>
          </li>
        ))}
      </ul>
    </div>
  );
}

export function ImpactList({ spec, impact, remarkOn }: Props): ReactNode {
  const { devices } = impact;
  const [search, setSearch] = useState("");
  const rows = useMemo(() => {
    const wanted = fold(search.trim());
    return devices.filter(({ hostName, users }) =>
      [hostName, ...users].some((name) => wanted === "" || fold(name).includes(wanted)),
    );
  }, [devices, search]);
  const scans = useDeviceScans(devices, { limit: 1, enabled: spec.kind === "release" });
  const guarded = devices.filter(countsAsServer);
  const [one, many] = guarded.every(isServer)
    ? ["server", "servers"]
    : ["server or protected device", "servers and protected devices"];

  return (
    <div className="space-y-1">
      {(devices.length > mostWithoutSearch || search !== "") && (
        <div className="flex gap-2">
          <input
            type="search"
            aria-label="Find a device in this list"
            placeholder="Find a host or a user"
            className="h-7.5 min-w-0 flex-1 field px-2.5"
            value={search}
            onChange={({ target }) => setSearch(target.value)}
            // Enter here means "find", and must not send the form.
            onKeyDown={(event) => event.key === "Enter" && event.preventDefault()}
          />
          {guarded.length > 0 && guarded.length < devices.length && (
            <Button
              unavailable={!guarded.some(impact.isTicked) && `No ${one} is ticked.`}
              onClick={() => impact.tick(guarded, false)}
            >
              Untick {counted(guarded.length, one, many)}
            </Button>
          )}
        </div>
      )}
      {rows.length > 0 && (
        <Rows
          key={search}
          spec={spec}
          impact={impact}
          remarkOn={remarkOn}
          rows={rows}
          scans={scans}
        />
      )}
      {rows.length < devices.length && (
        <p role="status" className="text-muted">
          {counted(rows.length, "device matches", "devices match")}. Ticked devices that are hidden
          are still included.
        </p>
      )}
    </div>
  );
}

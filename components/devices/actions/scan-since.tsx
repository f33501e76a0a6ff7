import type { UseQueryResult } from "@tanstack/react-query";
import { clsx } from "clsx";
import type { ReactNode } from "react";
import { ScanLink } from "@/components/operations/scan-link";
import { Time } from "@/components/ui/time";
import { Untrusted } from "@/components/ui/untrusted";
import type { DeviceImpact } from "@/lib/model/devices/device-operations";
import { scanScopeLabels, verdictSince, type DeviceScan } from "@/lib/model/tasks/scan";
import { resultOf } from "./scan-result";

interface Props {
  device: DeviceImpact;
  /** The newest scan of each device in the dialog. */
  scans: UseQueryResult<DeviceScan[]>;
  tabIndex: number;
}

function Line({ isCalm, children }: { isCalm?: boolean; children: ReactNode }): ReactNode {
  return <p className={clsx("w-full", isCalm ? "text-muted" : "text-warning")}>{children}</p>;
}

/** Whether a scan since its isolation came back clean. */
export function ScanSince({ device, scans: { data, error }, tabIndex }: Props): ReactNode {
  if (error) {
    return (
      <Line>
        Its scans could not be read. <Untrusted>{error.message}</Untrusted>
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
      <ScanLink scan={scan} target="_blank" tabIndex={tabIndex}>
        {resultOf(scan).label}
      </ScanLink>{" "}
      · {scanScopeLabels[scan.scope]} · <Time value={scan.timestamp} as="ago" />
      {verdict === null && " · Isolation time unknown"}
    </Line>
  );
}

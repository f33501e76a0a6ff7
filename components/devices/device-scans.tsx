import type { ReactNode } from "react";
import { ScanLink } from "@/components/operations/scan-link";
import { Badge } from "@/components/ui/badge";
import { Loading } from "@/components/ui/empty-state";
import { Section } from "@/components/ui/facts";
import { ReadFailure } from "@/components/ui/read-failure";
import { Time } from "@/components/ui/time";
import { Untrusted } from "@/components/ui/untrusted";
import { listOperations } from "@/lib/api/operations";
import { useApiQuery } from "@/lib/client/use-api-query";
import { useDebounced } from "@/lib/client/use-debounced";
import type { RecordKey } from "@/lib/model/list";
import { operationList } from "@/lib/model/operation-list";
import { scanScopeLabels, type DeviceScan } from "@/lib/model/scan";
import { resultOf } from "@/lib/model/scan-result";
import { quote } from "@/lib/model/search/tokens";
import { useDeviceScans } from "./use-device-scans";

function Scan({ scan }: { scan: DeviceScan }): ReactNode {
  const { label, tone } = resultOf(scan);
  return (
    <li className="py-1.5">
      <div className="flex items-center gap-2">
        <span className="flex-1 truncate">
          <ScanLink scan={scan}>
            <Untrusted>{scan.name}</Untrusted>
          </ScanLink>{" "}
          <span className="text-muted">· {scanScopeLabels[scan.scope]}</span>
        </span>
        <Badge tone={tone}>{label}</Badge>
        <span className="w-11 shrink-0 text-right text-muted">
          <Time value={scan.timestamp} as="age" />
        </span>
      </div>
      {scan.error && (
        <p className="wrap-anywhere text-muted">
          <Untrusted>{scan.error}</Untrusted>
        </p>
      )}
    </li>
  );
}

export function DeviceScans({ device }: { device: RecordKey }): ReactNode {
  // Parapet's own record tells of a new scan without a call to the upstream.
  const latest = useApiQuery(
    listOperations,
    { query: { account: device.account, q: `kind:scan target:${quote(device.id)}`, limit: 1 } },
    { follows: operationList.name },
  );
  const version = JSON.stringify(latest.data?.items.map(({ id, counts }) => [id, counts]));
  // Someone who steps through the list does not wait for each device's scans.
  const hasStayed = useDebounced(true, 250, false);
  const { data, error, refetch, isFetching } = useDeviceScans([device], {
    limit: 5,
    enabled: hasStayed && latest.isFetched,
    version,
  });
  return (
    <Section title="Scans">
      {error && <ReadFailure what="its scans" reason={error.message} onRetry={refetch} />}
      {!data && !error && <Loading>Loading its scans…</Loading>}
      <ul className="empty:hidden">
        {data?.map((scan) => (
          <Scan key={scan.operationId} scan={scan} />
        ))}
      </ul>
      <p className="text-muted">
        {data?.length === 0 && "No scans on record. "}
        Only scans that were started in Parapet are known.{" "}
        {data?.some((scan) => scan.error !== null) && (
          <button type="button" className="underline" onClick={() => void refetch()}>
            {isFetching ? "Reading…" : "Read them again"}
          </button>
        )}
      </p>
    </Section>
  );
}

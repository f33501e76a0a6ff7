import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import { isUnderWay } from "@/components/devices/actions/scan-result";
import { listDeviceScans } from "@/lib/api/tasks";
import { call } from "@/lib/client/call";
import type { RecordKey } from "@/lib/model/lists/list";
import type { DeviceScan } from "@/lib/model/tasks/scan";
import { SECOND } from "@/lib/model/time/time";

interface Options {
  /** For each device. */
  limit: number;
  enabled: boolean;
  /** They are read again when this changes. */
  version?: string;
}

/** Each read costs calls to the upstream, so it is repeated only while a scan is under way. */
export function useDeviceScans(
  devices: readonly RecordKey[],
  { limit, enabled, version }: Options,
): UseQueryResult<DeviceScan[]> {
  const targets = enabled ? devices.map(({ account, id }) => ({ account, id })) : [];
  return useQuery({
    queryKey: [listDeviceScans.path, targets, limit, version],
    enabled: targets.length > 0,
    queryFn: async ({ signal }) =>
      (await call(listDeviceScans, { body: { targets, limit } }, signal)).items,
    refetchInterval: ({ state }) => (state.data?.some(isUnderWay) ? 15 * SECOND : false),
    placeholderData: (previous) => previous,
    gcTime: 0,
  });
}

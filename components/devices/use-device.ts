import { getDevice } from "@/lib/api/devices";
import { call } from "@/lib/client/call";
import { statusOf } from "@/lib/client/request";
import { queryKeyOf, useApiQuery } from "@/lib/client/use-api-query";
import type { ItemReading } from "@/lib/client/use-list-item";
import { useLiveRead } from "@/lib/client/use-live-read";
import type { DeviceDetail } from "@/lib/model/device";
import { deviceList } from "@/lib/model/device-list";
import type { RecordKey } from "@/lib/model/list";

/** What came of asking the upstream. */
export interface LiveReading extends Pick<DeviceDetail, "bios" | "biosError"> {
  failure: string | null;
  isReading: boolean;
  readAgain: () => void;
}

/** Follows the mirror's copy. The upstream is read once on opening, which costs three calls. */
export function useDevice({ account, id }: RecordKey): {
  mirror: ItemReading<DeviceDetail>;
  live: LiveReading;
} {
  const params = { account, id };
  const args = { params, query: { live: false } };
  const mirror = useApiQuery(getDevice, args, { follows: deviceList.name });
  const live = useLiveRead(queryKeyOf(getDevice, args), () => call(getDevice, { params }));
  return {
    mirror: {
      item: statusOf(mirror.error) === 404 ? null : mirror.data,
      error: mirror.error,
      onRetry: mirror.refetch,
    },
    live: {
      bios: live.data?.bios ?? null,
      biosError: live.error?.message ?? live.data?.biosError ?? null,
      failure: live.error?.message ?? live.data?.staleReason ?? null,
      isReading: !live.isFetched || live.isFetching,
      readAgain: () => void live.refetch(),
    },
  };
}

import { getDevice } from "@/lib/api/devices/devices";
import type { Arguments } from "@/lib/api/route";
import { call } from "@/lib/client/call";
import { statusOf } from "@/lib/client/request";
import { queryKeyOf, useApiQuery } from "@/lib/client/use-api-query";
import type { ItemReading } from "@/lib/client/use-list-item";
import { useLiveRead } from "@/lib/client/use-live-read";
import type { DeviceDetail } from "@/lib/model/devices/device";
import { deviceList } from "@/lib/model/devices/device-list";
import type { RecordKey } from "@/lib/model/lists/list";

/** The result of the live read. */
export interface LiveReading extends Pick<DeviceDetail, "bios" | "biosError"> {
  failure: string | null;
  isReading: boolean;
  readAgain: () => void;
}

const fromMirror = ({ account, id }: RecordKey): Arguments<typeof getDevice> => ({
  params: { account, id },
  query: { live: false },
});

export function useMirroredDevice(record: RecordKey): ItemReading<DeviceDetail> {
  const { data, error, refetch } = useApiQuery(getDevice, fromMirror(record), {
    follows: deviceList.name,
    // A 404 changes what is mounted, which would refetch in an endless loop.
    retryOnMount: false,
  });
  return { item: statusOf(error) === 404 ? null : data, error, onRetry: refetch };
}

/** Follows the mirror's copy. The upstream is read once on opening, which costs three calls. */
export function useDevice(record: RecordKey): {
  mirror: ItemReading<DeviceDetail>;
  live: LiveReading;
} {
  const args = fromMirror(record);
  const mirror = useMirroredDevice(record);
  const live = useLiveRead(queryKeyOf(getDevice, args), () =>
    call(getDevice, { params: args.params }),
  );
  return {
    mirror,
    live: {
      bios: live.data?.bios ?? null,
      biosError: live.error?.message ?? live.data?.biosError ?? null,
      failure: live.error?.message ?? live.data?.staleReason ?? null,
      isReading: !live.isFetched || live.isFetching,
      readAgain: () => void live.refetch(),
    },
  };
}

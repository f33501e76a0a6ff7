import { useQuery } from "@tanstack/react-query";
import { useId, useMemo, useState } from "react";
import { byConcern } from "@/components/operations/device-impact";
import { previewDevices } from "@/lib/api/devices/devices";
import { call } from "@/lib/client/call";
import type { DeviceImpact } from "@/lib/model/devices/device-operations";
import type { MissingData, RecordKey } from "@/lib/model/lists/list";
import type { DeviceSpec } from "@/lib/model/operations/operation";

export interface Impact {
  devices: DeviceImpact[];
  /** Those that the operation would reach. */
  ticked: DeviceImpact[];
  missing: RecordKey[];
  incomplete: MissingData[];
  readAt: number;
  isTicked: (device: DeviceImpact) => boolean;
  tick: (devices: readonly DeviceImpact[], isTicked: boolean) => void;
  /** Takes devices off the list for good. */
  remove: (devices: readonly DeviceImpact[]) => void;
}

interface Reading extends Pick<Impact, "devices" | "missing" | "incomplete" | "readAt"> {
  /** Devices that may be the wrong match. */
  doubtful?: ReadonlySet<DeviceImpact>;
}

/** Every device starts ticked, unless it is doubtful or acting on it could cut someone off. */
export function useTicks(reading: Reading): Impact {
  const [ticks, setTicks] = useState<ReadonlyMap<DeviceImpact, boolean>>(new Map());
  const [removed, setRemoved] = useState<ReadonlySet<DeviceImpact>>(new Set());
  return useMemo((): Impact => {
    const devices = reading.devices.filter((device) => !removed.has(device));
    const isTicked = (device: DeviceImpact): boolean =>
      ticks.get(device) ?? (device.sharesAddressWith === null && !reading.doubtful?.has(device));
    return {
      ...reading,
      devices,
      ticked: devices.filter(isTicked),
      isTicked,
      tick: (some, to) =>
        setTicks(
          (previous) => new Map([...previous, ...some.map((device) => [device, to] as const)]),
        ),
      remove: (some) => setRemoved((previous) => new Set([...previous, ...some])),
    };
  }, [reading, ticks, removed]);
}

const unread: Reading = { devices: [], missing: [], incomplete: [], readAt: 0 };

interface ImpactRead {
  impact: Impact | undefined;
  error: Error | null;
  retry: () => void;
}

/** Read once for each dialog, so that what the person has checked is what is sent. */
export function useImpact(kind: DeviceSpec["kind"], targets: RecordKey[]): ImpactRead {
  const { data, error, refetch } = useQuery({
    queryKey: [previewDevices.path, useId()],
    queryFn: async ({ signal }) => {
      const { items, ...rest } = await call(previewDevices, { body: { targets } }, signal);
      const readAt = Date.now();
      return { ...rest, readAt, devices: byConcern(kind, items, readAt) };
    },
    staleTime: "static",
    gcTime: 0,
  });
  const impact = useTicks(data ?? unread);
  return { impact: data && impact, error, retry: () => void refetch() };
}

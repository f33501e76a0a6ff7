import { useMemo, useState } from "react";
import { useTicks, type Impact } from "@/components/devices/actions/use-impact";
import { byConcern } from "@/components/operations/device-impact";
import type { ContainmentOffer, DeviceTie } from "@/lib/model/containment/containment";
import { isCutOff } from "@/lib/model/devices/device";
import type { DeviceImpact } from "@/lib/model/devices/device-operations";

export interface DeviceChoice {
  /** The incident's own devices and, once it is widened, the others. */
  impact: Impact;
  others: DeviceImpact[];
  isWidened: boolean;
  widen: (isWidened: boolean) => void;
  tieOf: (device: DeviceImpact) => DeviceTie | undefined;
}

export function useDeviceChoice(offer: ContainmentOffer, readAt: number): DeviceChoice {
  const [isWidened, widen] = useState(false);
  const { own, others, ties } = useMemo(() => {
    const sorted = (isOwn: boolean): DeviceImpact[] =>
      byConcern(
        "isolate",
        offer.devices.filter(({ tie }) => tie.own === isOwn),
        readAt,
      );
    const ties = new Map<DeviceImpact, DeviceTie>(offer.devices.map((one) => [one, one.tie]));
    return { own: sorted(true), others: sorted(false), ties };
  }, [offer, readAt]);
  const reading = useMemo(
    () => ({
      devices: isWidened ? [...own, ...others] : own,
      // Isolating a device again would replace the reason and the end that it has.
      doubtful: new Set<DeviceImpact>(
        offer.devices.filter(
          (one) =>
            one.tie.match === "name" ||
            one.tie.byText === true ||
            one.tie.released === true ||
            isCutOff(one),
        ),
      ),
      missing: [],
      incomplete: offer.incomplete,
      readAt,
    }),
    [offer, own, others, isWidened, readAt],
  );
  return { impact: useTicks(reading), others, isWidened, widen, tieOf: (one) => ties.get(one) };
}

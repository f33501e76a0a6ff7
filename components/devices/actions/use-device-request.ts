import { useRef } from "react";
import { announceOperation } from "@/components/operations/announce";
import { requestOperation } from "@/lib/api/operations";
import type { Arguments } from "@/lib/api/route";
import { useRequestOperation } from "@/lib/client/use-request-operation";
import type { DeviceImpact } from "@/lib/model/devices/device-operations";
import type { DeviceSpec, Operation } from "@/lib/model/operations/operation";
import { messageOf } from "@/lib/model/problem";
import { counted } from "@/lib/model/text/words";

interface Order {
  spec: DeviceSpec;
  reason: string;
  /** Each becomes an operation, in this order. A refusal stops the ones after it. */
  groups: DeviceImpact[][];
}

function bodyOf(
  { spec: { kind, options }, reason }: Order,
  devices: DeviceImpact[],
  accounts: ReadonlySet<string>,
): Arguments<typeof requestOperation>["body"] {
  const targets = devices.map(({ account, id }) => ({ account, id }));
  const own = new Set(devices.map(({ account }) => account));
  const shared = { reason, targets, otherAccounts: [...accounts].filter((one) => !own.has(one)) };
  switch (kind) {
    case "isolate": {
      const { until, onExpiry, ...onDevice } = options;
      return { kind, options: onDevice, until, onExpiry, ...shared };
    }
    case "release":
      return { kind, ...shared };
    case "reboot":
      return { kind, options, ...shared };
    case "assignConfiguration":
      return { kind, options: { configurationId: options.configurationId }, ...shared };
  }
}

/** `onPart` gets the devices that were already requested while others remain. */
export function useDeviceRequest(
  onPart: (devices: DeviceImpact[]) => void,
): (order: Order) => Promise<void> {
  const requester = useRequestOperation(requestOperation);
  // The first operation stays even if the second fails. The reason applies to both.
  const sent = useRef<{ operation: Operation; accounts: Set<string> }>(undefined);

  function explain(error: unknown): never {
    if (!sent.current) throw error;
    const started = counted(sent.current.operation.targetCount, "device");
    throw new Error(
      `The isolation of ${started} has started. The request for the rest, listed above, failed. ${messageOf(error)}`,
    );
  }

  return async (order) => {
    const named = order.groups.flat().map(({ account }) => account);
    const accounts = new Set([...(sent.current?.accounts ?? []), ...named].sort());
    for (const devices of order.groups) {
      const operation = await requester
        .send({ body: bodyOf(order, devices, accounts) })
        .catch(explain);
      if (!operation) continue;
      announceOperation(operation);
      if (devices === order.groups.at(-1)) return;
      sent.current = { operation, accounts };
      onPart(devices);
    }
  };
}

import { useMutation } from "@tanstack/react-query";
import { useRef, useState } from "react";
import { announceOperation } from "@/components/operations/announce";
import { requestOperation } from "@/lib/api/operations";
import type { Arguments } from "@/lib/api/route";
import { useRequestOperation } from "@/lib/client/use-request-operation";
import type { DeviceImpact } from "@/lib/model/device-deeds";
import type { DeviceDeed, Operation } from "@/lib/model/operation";

interface Order {
  deed: DeviceDeed;
  reason: string;
  /** Each becomes an operation, in this order. A refusal stops the ones after it. */
  groups: DeviceImpact[][];
}

function bodyOf(
  { deed: { kind, options }, reason }: Order,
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

interface Options {
  /** These were requested, and others are still to be. */
  onPart: (devices: DeviceImpact[]) => void;
  onDone: () => void;
}

export interface DeviceRequester {
  send: (order: Order) => void;
  isBusy: boolean;
  error: Error | null;
  /** The first of two operations, which stands whatever becomes of the second. */
  part: Operation | undefined;
}

export function useDeviceRequest({ onPart, onDone }: Options): DeviceRequester {
  const requester = useRequestOperation(requestOperation);
  const [part, setPart] = useState<Operation>();
  const isUnderWay = useRef(false);
  // The reason was written about every part, also about one that went before a refusal.
  const accountsSent = useRef<string[]>([]);
  const { mutate, isPending, error } = useMutation({
    mutationFn: async (order: Order) => {
      const named = order.groups.flat().map(({ account }) => account);
      const accounts = new Set([...accountsSent.current, ...named].sort());
      for (const devices of order.groups) {
        const operation = await requester.send({ body: bodyOf(order, devices, accounts) });
        if (!operation) continue;
        announceOperation(operation);
        if (devices === order.groups.at(-1)) return;
        accountsSent.current = [...accounts];
        setPart(operation);
        onPart(devices);
      }
    },
    onSuccess: onDone,
    onError: () => {
      isUnderWay.current = false;
    },
  });

  function send(order: Order): void {
    // `isPending` turns true only at the next render, which a second Enter may precede.
    if (isUnderWay.current) return;
    isUnderWay.current = true;
    mutate(order);
  }

  return { send, isBusy: isPending, error, part };
}

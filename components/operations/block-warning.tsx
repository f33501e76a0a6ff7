import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { LongText } from "@/components/ui/long-text";
import { Notice } from "@/components/ui/notice";
import { Untrusted } from "@/components/ui/untrusted";
import { previewBlocks } from "@/lib/api/actions";
import { listDevices } from "@/lib/api/devices/devices";
import { call } from "@/lib/client/call";
import { useAccountNames } from "@/lib/client/me";
import { useApiQuery } from "@/lib/client/use-api-query";
import type { Command } from "@/lib/model/actions/action";
import { MAX_NAMED } from "@/lib/model/connections/account";
import { isOutside } from "@/lib/model/containment/containment";
import { limits } from "@/lib/model/limits";
import { quote } from "@/lib/model/search/tokens";
import { andMore } from "@/lib/model/text/words";
import { blockedAddressOf, rangeWarning } from "./block-warnings";

function OwnDeviceWarning({
  address,
  accounts,
}: {
  address: string;
  accounts: string[];
}): ReactNode {
  const accountName = useAccountNames();
  const account = accounts.length === 1 ? accounts[0] : undefined;
  const { data, error } = useApiQuery(listDevices, {
    query: { q: `address:${quote(address)}`, account, limit: limits.pageSize },
  });
  const names = (data?.items ?? [])
    .filter((device) => accounts.includes(device.account))
    .map((device) => {
      const name = device.hostName;
      return account === undefined ? `${name} in ${accountName(device.account)}` : name;
    });
  if (names.length === 0) {
    const isUnknown = error !== null || data?.asOf === null;
    return (
      isUnknown && (
        <p className="text-muted">
          Parapet could not check whether {address} is one of your devices.
        </p>
      )
    );
  }
  const more = andMore(names.length, MAX_NAMED);
  return (
    <Notice tone="warning">
      {address} is the address of your own{" "}
      <Untrusted>{names.slice(0, MAX_NAMED).join(", ")}</Untrusted>
      {more}. A block drops its traffic at the appliances, and hits whichever device gets the
      address next. To cut off a device, isolate it.
    </Notice>
  );
}

/** Shown before an address is blocked that is unlikely to be an attacker's. */
export function BlockWarning({ plan, accounts }: { plan: Command; accounts: string[] }): ReactNode {
  const address = blockedAddressOf(plan);
  if (address === null) return null;
  const warning = rangeWarning(address);
  if (warning !== null) return <Notice tone="warning">{warning}</Notice>;
  return <OwnDeviceWarning address={address} accounts={accounts} />;
}

/** The same for many addresses, for whoever approves or retries their block. */
export function BlockWarnings({
  addresses,
  accounts,
}: {
  addresses: string[];
  accounts: string[];
}): ReactNode {
  const { data, error } = useQuery({
    queryKey: [previewBlocks.path, addresses],
    queryFn: ({ signal }) => call(previewBlocks, { body: { addresses } }, signal),
  });
  const owners = new Map(
    data?.devices
      .filter(({ account }) => accounts.includes(account))
      .map(({ address, hostName }) => [address, hostName]),
  );
  const warnings = addresses.flatMap((address) => {
    if (owners.has(address)) return `${address} is the address of your own ${owners.get(address)}.`;
    return isOutside(address) ? [] : (rangeWarning(address) ?? `${address} is a private address.`);
  });
  return (
    <>
      {warnings.length > 0 && (
        <Notice tone="warning">
          <LongText>{warnings.join("\n")}</LongText>
        </Notice>
      )}
      {error && (
        <p className="text-muted">Parapet could not check whether any is one of your devices.</p>
      )}
    </>
  );
}

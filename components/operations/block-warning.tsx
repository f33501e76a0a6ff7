import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";
import { Untrusted } from "@/components/ui/untrusted";
import { listDevices } from "@/lib/api/devices/devices";
import { useAccountNames } from "@/lib/client/me";
import { useApiQuery } from "@/lib/client/use-api-query";
import type { Command } from "@/lib/model/actions/action";
import { MAX_NAMED } from "@/lib/model/connections/account";
import { limits } from "@/lib/model/limits";
import { quote } from "@/lib/model/search/tokens";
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
  const more = names.length > MAX_NAMED ? ` and ${names.length - MAX_NAMED} more` : "";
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

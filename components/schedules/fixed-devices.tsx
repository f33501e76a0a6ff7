import { useQuery } from "@tanstack/react-query";
import { X } from "lucide-react";
import type { ReactNode } from "react";
import { HostListButton } from "@/components/devices/actions/host-list-button";
import { AccountMention } from "@/components/ui/account-name";
import { Button, IconButton } from "@/components/ui/button";
import { ReadFailure } from "@/components/ui/read-failure";
import { Untrusted } from "@/components/ui/untrusted";
import { previewDevices } from "@/lib/api/devices/devices";
import { call } from "@/lib/client/call";
import { keyOf, type RecordKey } from "@/lib/model/lists/list";
import { reveal } from "@/lib/model/text/hidden-characters";
import { counted, formatCount } from "@/lib/model/text/words";
import type { TargetProps } from "./search-fields";

const mostListed = 100;

interface ListProps {
  targets: RecordKey[];
  onRemove: (target: RecordKey) => void;
}

function DeviceList({ targets, onRemove }: ListProps): ReactNode {
  const listed = targets.slice(0, mostListed);
  const {
    data: names,
    error,
    refetch,
  } = useQuery({
    queryKey: [previewDevices.path, "names", listed],
    queryFn: async ({ signal }) => {
      const { items, missing } = await call(previewDevices, { body: { targets: listed } }, signal);
      return new Map([
        ...items.map((device) => [keyOf(device), device.hostName] as const),
        ...missing.map((key) => [keyOf(key), `${key.id} (not in the inventory)`] as const),
      ]);
    },
    placeholderData: (previous) => previous,
    gcTime: 0,
  });
  return (
    <>
      {error && <ReadFailure what="their names" reason={error.message} onRetry={refetch} />}
      <ul
        aria-label="Fixed devices"
        className="max-h-36 divide-y overflow-y-auto rounded-lg border"
      >
        {listed.map((target) => {
          const name = names?.get(keyOf(target)) ?? target.id;
          return (
            <li key={keyOf(target)} className="flex h-9 items-center gap-3 pr-1 pl-3">
              <span className="flex-1 truncate">
                <Untrusted>{name}</Untrusted>
              </span>
              <span className="max-w-28 truncate text-muted">
                <AccountMention id={target.account} />
              </span>
              <IconButton label={`Remove ${reveal(name)}`} onClick={() => onRemove(target)}>
                <X />
              </IconButton>
            </li>
          );
        })}
        {targets.length > mostListed && (
          <li className="px-3 py-2 text-muted">
            And {formatCount(targets.length - mostListed)} more.
          </li>
        )}
      </ul>
    </>
  );
}

export function FixedDevices({ form }: TargetProps): ReactNode {
  const {
    values: { targets },
    setValues: onChange,
  } = form;
  const fieldError = form.error("targets", "The list of devices");
  function add(keys: RecordKey[]): void {
    const all = new Map([...targets, ...keys].map((key) => [keyOf(key), key]));
    onChange({ targets: [...all.values()].map(({ account, id }) => ({ account, id })) });
  }
  return (
    <fieldset
      aria-label="Devices"
      tabIndex={-1}
      aria-invalid={fieldError !== undefined}
      className="min-w-0 space-y-2 outline-none"
    >
      <div className="flex flex-wrap items-center gap-2">
        <HostListButton onSelect={add} />
        {targets.length > 0 && (
          <Button onClick={() => onChange({ targets: [] })}>Remove all</Button>
        )}
        <span className="text-muted">{counted(targets.length, "device")}</span>
      </div>
      {fieldError && (
        <p role="alert" className="text-danger">
          {fieldError}
        </p>
      )}
      {targets.length > 0 && (
        <DeviceList
          targets={targets}
          onRemove={(gone) => onChange({ targets: targets.filter((target) => target !== gone) })}
        />
      )}
    </fieldset>
  );
}

import { useId, useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { TickField } from "@/components/ui/tick-field";
import { Untrusted } from "@/components/ui/untrusted";
import { changeAccount } from "@/lib/api/connections";
import { call } from "@/lib/client/call";
import { useSavedAtOnce } from "@/lib/client/use-saved-at-once";
import type { AccountChange, Connection } from "@/lib/model/connection";
import { switchableServices } from "@/lib/model/connection-draft";
import { faultsOfRefusal } from "@/lib/model/field-faults";
import { reveal } from "@/lib/model/hidden-characters";
import { serviceLabels } from "./connection-words";
import { useConnectionsRefresh } from "./use-connections";

interface Props {
  connection: Connection;
  account: Connection["accounts"][number];
}

/** A tick is saved at once, and goes back if that fails. */
export function AccountRow({ connection, account }: Props): ReactNode {
  const faultId = useId();
  const refresh = useConnectionsRefresh();
  const [typed, setTyped] = useState<string>();
  const { shown, save, error } = useSavedAtOnce(
    `account ${account.id}`,
    account,
    async (body: AccountChange) => {
      await call(changeAccount, { params: { id: connection.id, accountId: account.id }, body });
      await refresh();
      if ("mfaResourceId" in body) setTyped(undefined);
    },
  );

  const mfaFault = faultsOfRefusal(error).mfaResourceId;
  const storedId = account.mfaResourceId ?? "";
  return (
    <li
      aria-label={reveal(account.name)}
      className="flex flex-wrap items-center gap-x-5 gap-y-1 px-3.5 py-1"
    >
      <div className="min-w-0 flex-1 basis-64 wrap-anywhere">
        <TickField checked={shown.enabled} onChange={(enabled) => save({ enabled })}>
          <span className={shown.enabled ? "font-medium" : "text-muted"}>
            <Untrusted>{account.name}</Untrusted>
          </span>{" "}
          <span className="ml-1 text-small text-muted">
            <span className="font-mono">{account.id}</span>
            {connection.provider && !account.managed && " · the provider’s own"}
            {!shown.enabled && " · switched off"}
          </span>
        </TickField>
      </div>
      {switchableServices.map((service) => (
        <TickField
          key={service}
          checked={shown[service]}
          onChange={(on) => save({ [service]: on })}
        >
          {serviceLabels[service]}
        </TickField>
      ))}
      <form
        className="flex w-60 items-center gap-2"
        onSubmit={(event) => {
          event.preventDefault();
          if (typed !== undefined) save({ mfaResourceId: typed.trim() || null });
        }}
      >
        <label className="flex min-w-0 flex-1 items-center gap-2 whitespace-nowrap text-muted">
          MFA resource id
          <input
            autoComplete="off"
            spellCheck={false}
            readOnly={connection.fromEnvironment && !account.managed}
            placeholder="None"
            aria-invalid={mfaFault !== undefined}
            aria-describedby={mfaFault && faultId}
            className="h-7 w-full min-w-0 field px-2 font-mono text-ink placeholder:font-sans read-only:border-transparent aria-invalid:border-danger"
            value={typed ?? storedId}
            onChange={({ target }) => setTyped(target.value)}
          />
        </label>
        {typed !== undefined && typed !== storedId && (
          <Button type="submit" variant="primary" className="h-7!">
            Save
          </Button>
        )}
      </form>
      {error && (
        <p id={faultId} role="alert" className="w-full text-danger">
          Not saved. <Untrusted>{mfaFault ?? error.message}</Untrusted>
        </p>
      )}
    </li>
  );
}

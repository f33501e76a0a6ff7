import { useMutation } from "@tanstack/react-query";
import { useId, type ReactNode } from "react";
import { toast } from "sonner";
import { Button } from "@/components/ui/button";
import { Form, SubmitButton } from "@/components/ui/form";
import { Notice } from "@/components/ui/notice";
import { TickField } from "@/components/ui/tick-field";
import { Untrusted } from "@/components/ui/untrusted";
import { useAccountFilter } from "@/components/ui/use-account-filter";
import { useForm } from "@/components/ui/use-form";
import { ServerMessage } from "@/components/ui/vendor-text";
import { changeAccount, discoverAccounts } from "@/lib/api/connections";
import { call } from "@/lib/client/call";
import { useOptimisticSave } from "@/lib/client/use-optimistic-save";
import type { AccountChange, Connection } from "@/lib/model/connections/connection";
import { reveal } from "@/lib/model/text/hidden-characters";
import { counted, formatCount } from "@/lib/model/text/words";
import { switchableServices } from "./connection-draft";
import { serviceLabels } from "./connection-words";
import { useConnectionsRefresh } from "./use-connections";

function DiscoverButton({ connection: { id, name } }: { connection: Connection }): ReactNode {
  const { mutate, isPending } = useMutation({
    mutationFn: () => call(discoverAccounts, { params: { id } }),
    onSuccess: () =>
      toast(`Looking for the accounts of ${reveal(name)}`, {
        description: "Any new ones appear in the list.",
      }),
    onError: ({ message }) => toast.error("Could not look for accounts", { description: message }),
  });
  return (
    <Button unavailable={isPending && "Waiting for Parapet's answer."} onClick={() => mutate()}>
      Look for accounts now
    </Button>
  );
}

interface AccountRowProps {
  connection: Connection;
  account: Connection["accounts"][number];
}

function MfaResourceForm({ connection, account }: AccountRowProps): ReactNode {
  const errorId = useId();
  const refresh = useConnectionsRefresh();
  // Until something is typed, the field follows what is stored.
  const defaultValues: { typed: string | null } = { typed: null };
  const form = useForm({
    schema: changeAccount.body,
    defaultValues,
    toInput: ({ typed }) => (typed === null ? {} : { mfaResourceId: typed.trim() || null }),
    onSubmit: async (body): Promise<void> => {
      if (body.mfaResourceId === undefined) return;
      await call(changeAccount, { params: { id: connection.id, accountId: account.id }, body });
      await refresh();
      form.setValues(defaultValues);
    },
  });
  const stored = account.mfaResourceId ?? "";
  const text = form.values.typed ?? stored;
  const error = form.error("mfaResourceId");
  return (
    <Form form={form} className="w-60 space-y-1">
      <div className="flex items-center gap-2">
        <label className="flex min-w-0 flex-1 items-center gap-2 whitespace-nowrap text-muted">
          MFA resource id
          <input
            autoComplete="off"
            spellCheck={false}
            readOnly={connection.fromEnvironment && !account.managed}
            placeholder="None"
            aria-invalid={error !== undefined}
            aria-describedby={error && errorId}
            className="h-7 w-full min-w-0 field px-2 font-mono text-ink placeholder:font-sans read-only:border-transparent aria-invalid:border-danger"
            value={text}
            onChange={({ target }) => form.setValues({ typed: target.value })}
          />
        </label>
        {text !== stored && (
          <SubmitButton form={form} className="h-7!">
            Save
          </SubmitButton>
        )}
      </div>
      {error && (
        <p id={errorId} role="alert" className="text-danger">
          {error}
        </p>
      )}
    </Form>
  );
}

/** A tick is saved at once, and goes back if that fails. */
function AccountRow({ connection, account }: AccountRowProps): ReactNode {
  const refresh = useConnectionsRefresh();
  const { shown, save, error } = useOptimisticSave(
    `account ${account.id}`,
    account,
    async (body: AccountChange) => {
      await call(changeAccount, { params: { id: connection.id, accountId: account.id }, body });
      await refresh();
    },
  );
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
      <MfaResourceForm connection={connection} account={account} />
      {error && (
        <p role="alert" className="w-full text-danger">
          Not saved. <ServerMessage>{error.message}</ServerMessage>
        </p>
      )}
    </li>
  );
}

export function ConnectionAccounts({ connection }: { connection: Connection }): ReactNode {
  const { accounts, provider, trouble } = connection;
  const ownFirst = accounts.toSorted((one, other) => Number(one.managed) - Number(other.managed));
  const { box, matching, noMatch } = useAccountFilter(ownFirst);
  const managed = accounts.filter((account) => account.managed);
  const off = managed.filter(({ enabled }) => !enabled).length;
  return (
    <>
      {provider && (
        <div className="flex flex-wrap items-center gap-2">
          <h3 className="flex-1 font-medium whitespace-nowrap">
            {counted(managed.length, "managed account")}
            {off > 0 && `, ${formatCount(off)} switched off`}
          </h3>
          {box}
          <DiscoverButton connection={connection} />
        </div>
      )}
      {trouble && (
        <Notice tone="warning">
          <Untrusted>{trouble}</Untrusted>
        </Notice>
      )}
      {noMatch ?? (
        <ul aria-label="Accounts" className="max-h-120 divide-y overflow-y-auto rounded-lg border">
          {matching.map((account) => (
            <AccountRow key={account.id} connection={connection} account={account} />
          ))}
        </ul>
      )}
    </>
  );
}

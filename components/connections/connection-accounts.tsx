import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { toast } from "sonner";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { Untrusted } from "@/components/ui/untrusted";
import { useAccountFilter } from "@/components/ui/use-account-filter";
import { discoverAccounts } from "@/lib/api/connections";
import { call } from "@/lib/client/call";
import type { Connection } from "@/lib/model/connections/connection";
import { reveal } from "@/lib/model/text/hidden-characters";
import { counted, formatCount } from "@/lib/model/text/words";
import { AccountRow } from "./account-row";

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

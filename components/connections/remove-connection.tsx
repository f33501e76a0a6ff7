import { useState, type ReactNode } from "react";
import { toast } from "sonner";
import { ConfirmDialog } from "@/components/operations/confirm-dialog";
import { Button } from "@/components/ui/button";
import { deleteConnection } from "@/lib/api/connections";
import { call } from "@/lib/client/call";
import type { Connection } from "@/lib/model/connections/connection";
import { reveal } from "@/lib/model/text/hidden-characters";
import { counted } from "@/lib/model/text/words";
import { useConnectionsRefresh } from "./use-connections";

export function RemoveConnection({ connection }: { connection: Connection }): ReactNode {
  const { id, name, accounts } = connection;
  const [isAsking, setAsking] = useState(false);
  const refresh = useConnectionsRefresh();

  async function remove(): Promise<boolean> {
    await call(deleteConnection, { params: { id } });
    toast(`${reveal(name)} is removed`);
    await refresh();
    return true;
  }

  return (
    <>
      <Button onClick={() => setAsking(true)}>Remove…</Button>
      {isAsking && (
        <ConfirmDialog
          isDangerous
          title={`Remove ${name}?`}
          submitLabel="Remove the connection"
          onConfirm={remove}
          onClose={() => setAsking(false)}
        >
          <p>
            All work stops for{" "}
            {accounts.length === 1 ? "its account" : `its ${counted(accounts.length, "account")}`}:
            nothing more is read or sent, and the records are no longer shown. Devices that are
            isolated and addresses that are blocked stay so.
          </p>
          <p>The stored credentials are deleted. The audit trail stays.</p>
        </ConfirmDialog>
      )}
    </>
  );
}

"use client";

import { useMutation } from "@tanstack/react-query";
import { Lock, Plus } from "lucide-react";
import { useState, type ReactNode } from "react";
import { toast } from "sonner";
import { ConfirmDialog } from "@/components/operations/confirm-dialog";
import { SettingsPage, SettingsSection } from "@/components/settings/settings-page";
import { Button } from "@/components/ui/button";
import { Loading } from "@/components/ui/empty-state";
import { Notice } from "@/components/ui/notice";
import { ReadFailure } from "@/components/ui/read-failure";
import { ServerMessage } from "@/components/ui/vendor-text";
import { deleteConnection, testConnection } from "@/lib/api/connections";
import { call } from "@/lib/client/call";
import type { Connection } from "@/lib/model/connections/connection";
import { reveal } from "@/lib/model/text/hidden-characters";
import { counted } from "@/lib/model/text/words";
import { CheckResults } from "./check-results";
import { ConnectionAccounts } from "./connection-accounts";
import { ConnectionForm } from "./connection-form";
import { dialectLabels } from "./connection-words";
import { useConnections, useConnectionsRefresh } from "./use-connections";

function RemoveConnection({ connection }: { connection: Connection }): ReactNode {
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

function ConnectionSection({ connection }: { connection: Connection }): ReactNode {
  const { id, name, url, dialect, endpointPath, provider, fromEnvironment } = connection;
  const [isEditing, setEditing] = useState(false);
  const refresh = useConnectionsRefresh();
  const test = useMutation({
    mutationFn: () => call(testConnection, { params: { id }, body: {} }),
  });
  const isMisset =
    test.data && (test.data.dialect !== dialect || test.data.endpointPath !== endpointPath);

  function edit(): void {
    test.reset();
    setEditing(true);
  }

  async function finish(saved: Connection): Promise<void> {
    await refresh();
    setEditing(false);
    toast(`${reveal(saved.name)} is saved`);
  }

  const description = (
    <>
      <span className="font-mono wrap-anywhere">{url}</span> · {dialectLabels[dialect]} dialect
      {provider && " · service provider"}
    </>
  );
  const actions = !isEditing && (
    <>
      <Button unavailable={test.isPending && "It is being tested."} onClick={() => test.mutate()}>
        Test
      </Button>
      {!fromEnvironment && <Button onClick={edit}>Edit</Button>}
      {!fromEnvironment && <RemoveConnection connection={connection} />}
    </>
  );
  return (
    <SettingsSection title={reveal(name)} description={description} actions={actions}>
      {fromEnvironment && (
        <p className="flex gap-2 text-muted">
          <Lock className="mt-0.75" />
          This connection comes from the environment and is read-only here. Change it there, and
          restart Parapet. Its accounts and services can still be switched off.
        </p>
      )}
      {test.isPending && <Loading>Testing…</Loading>}
      {test.data && <CheckResults diagnosis={test.data} />}
      {isMisset && (
        <Notice tone="warning">
          The dialect or endpoint path that works is not the one that is set.{" "}
          {fromEnvironment ? "Change it in the environment." : "Edit and save to take it over."}
        </Notice>
      )}
      {test.error && (
        <Notice tone="danger">
          <ServerMessage>{test.error.message}</ServerMessage>
        </Notice>
      )}
      {isEditing && (
        <div className="rounded-lg border p-4">
          <ConnectionForm stored={connection} onSaved={finish}>
            <Button onClick={() => setEditing(false)}>Cancel</Button>
          </ConnectionForm>
        </div>
      )}
      <ConnectionAccounts connection={connection} />
    </SettingsSection>
  );
}

export function ConnectionsScreen(): ReactNode {
  const { data, error, refetch } = useConnections();
  const refresh = useConnectionsRefresh();
  const [isAdding, setAdding] = useState(false);
  const showsForm = isAdding || data?.items.length === 0;

  async function finish({ name }: Connection): Promise<void> {
    await refresh();
    setAdding(false);
    toast(`${reveal(name)} is connected`, { description: "Parapet has started to read it." });
  }

  const add = !showsForm && (
    <Button variant="primary" onClick={() => setAdding(true)}>
      <Plus />
      Add a connection
    </Button>
  );
  return (
    <SettingsPage title="Connections">
      <SettingsSection
        title={showsForm ? "New connection" : "Connections"}
        description="A connection reads one account, or all that a service provider manages. Its secrets are stored encrypted and never shown again."
        actions={add}
      >
        {error && <ReadFailure what="the connections" reason={error.message} onRetry={refetch} />}
        {!data && !error && <Loading>Loading the connections…</Loading>}
        {showsForm && (
          <div className="rounded-lg border p-4">
            <ConnectionForm onSaved={finish}>
              {isAdding && <Button onClick={() => setAdding(false)}>Cancel</Button>}
            </ConnectionForm>
          </div>
        )}
      </SettingsSection>
      {data?.items.map((connection) => (
        <ConnectionSection key={connection.id} connection={connection} />
      ))}
    </SettingsPage>
  );
}

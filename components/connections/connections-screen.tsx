"use client";

import { Plus } from "lucide-react";
import { useState, type ReactNode } from "react";
import { toast } from "sonner";
import { SettingsPage, SettingsSection } from "@/components/settings/settings-page";
import { Button } from "@/components/ui/button";
import { Loading } from "@/components/ui/empty-state";
import { ReadFailure } from "@/components/ui/read-failure";
import type { Connection } from "@/lib/model/connections/connection";
import { reveal } from "@/lib/model/text/hidden-characters";
import { ConnectionForm } from "./connection-form";
import { ConnectionSection } from "./connection-section";
import { useConnections, useConnectionsRefresh } from "./use-connections";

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

import { useMutation } from "@tanstack/react-query";
import { Lock } from "lucide-react";
import { useState, type ReactNode } from "react";
import { toast } from "sonner";
import { SettingsSection } from "@/components/settings/settings-page";
import { Button } from "@/components/ui/button";
import { Loading } from "@/components/ui/empty-state";
import { Notice } from "@/components/ui/notice";
import { Untrusted } from "@/components/ui/untrusted";
import { testConnection } from "@/lib/api/connections";
import { call } from "@/lib/client/call";
import type { Connection } from "@/lib/model/connections/connection";
import { reveal } from "@/lib/model/text/hidden-characters";
import { CheckResults } from "./check-results";
import { ConnectionAccounts } from "./connection-accounts";
import { ConnectionForm } from "./connection-form";
import { dialectLabels } from "./connection-words";
import { RemoveConnection } from "./remove-connection";
import { useConnectionsRefresh } from "./use-connections";

export function ConnectionSection({ connection }: { connection: Connection }): ReactNode {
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
          <Untrusted>{test.error.message}</Untrusted>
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

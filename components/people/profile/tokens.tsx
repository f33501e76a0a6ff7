import { Plus } from "lucide-react";
import { useState, type ReactNode } from "react";
import { SettingsSection } from "@/components/settings/settings-page";
import { TokenTable } from "@/components/settings/token-table";
import { Button } from "@/components/ui/button";
import { ReadFailure } from "@/components/ui/read-failure";
import { listTokens, resumeOwnToken, revokeToken } from "@/lib/api/people/profile";
import { useApiQuery } from "@/lib/client/use-api-query";
import { NewToken } from "./new-token";

export function Tokens(): ReactNode {
  const { data, error, refetch } = useApiQuery(listTokens, {});
  const [isAdding, setAdding] = useState(false);

  return (
    <SettingsSection
      title="API tokens"
      description="A token lets a script act as you. It cannot create tokens, change your password or give anyone access."
      actions={
        <Button onClick={() => setAdding(true)}>
          <Plus /> New token
        </Button>
      }
    >
      {error && <ReadFailure what="your tokens" reason={error.message} onRetry={refetch} />}
      {data?.items.length === 0 && <p className="text-muted">You have no tokens.</p>}
      {data && data.items.length > 0 && (
        <TokenTable
          tokens={data.items}
          routes={{ Resume: resumeOwnToken, Revoke: revokeToken }}
          onChanged={refetch}
        />
      )}
      {isAdding && <NewToken onCreated={() => void refetch()} onClose={() => setAdding(false)} />}
    </SettingsSection>
  );
}

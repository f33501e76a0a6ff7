import type { ReactNode } from "react";
import { SettingsSection } from "@/components/settings/settings-page";
import { TokenTable } from "@/components/settings/token-table";
import { ReadFailure } from "@/components/ui/read-failure";
import { listTeamTokens, resumeTeamToken, revokeTeamToken } from "@/lib/api/people/people";
import { useApiQuery } from "@/lib/client/use-api-query";

export function SuspendedTokens(): ReactNode {
  const { data, error, refetch } = useApiQuery(listTeamTokens, {});
  const tokens = data?.items.filter(({ suspended }) => suspended) ?? [];
  if (!error && tokens.length === 0) return null;
  return (
    <SettingsSection
      title="Suspended API tokens"
      description="A restore brought these back. Each is refused until its owner or an admin resumes it."
    >
      {error && <ReadFailure what="the API tokens" reason={error.message} onRetry={refetch} />}
      {tokens.length > 0 && (
        <TokenTable
          tokens={tokens}
          routes={{ Resume: resumeTeamToken, Revoke: revokeTeamToken }}
          onChanged={refetch}
        />
      )}
    </SettingsSection>
  );
}

import { Plus } from "lucide-react";
import { useState, type ReactNode } from "react";
import { FormDialog } from "@/components/settings/form-dialog";
import { SettingsSection } from "@/components/settings/settings-page";
import { Button } from "@/components/ui/button";
import { CardTable, type CardColumn } from "@/components/ui/card-table";
import { CellText } from "@/components/ui/cell-text";
import { ReadFailure } from "@/components/ui/read-failure";
import { Time } from "@/components/ui/time";
import { listTokens, revokeToken, type ApiToken } from "@/lib/api/profile";
import { call } from "@/lib/client/call";
import { useApiQuery } from "@/lib/client/use-api-query";
import { NewToken } from "./new-token";

export function Tokens(): ReactNode {
  const { data, error, refetch } = useApiQuery(listTokens, {});
  const [isAdding, setAdding] = useState(false);
  const [doomed, setDoomed] = useState<ApiToken>();

  async function revoke({ id }: ApiToken): Promise<void> {
    await call(revokeToken, { params: { id } });
    await refetch();
    setDoomed(undefined);
  }

  const columns: CardColumn<ApiToken>[] = [
    { label: "Name", className: "truncate", cell: ({ name }) => <CellText>{name}</CellText> },
    {
      label: "Created",
      className: "w-36 max-sm:hidden",
      cell: ({ created }) => <Time value={created} as="date" />,
    },
    {
      label: "Expires",
      className: "w-28 sm:w-36",
      cell: ({ expires }) => (expires ? <Time value={expires} as="date" /> : "Never"),
    },
    {
      label: "Actions",
      className: "w-20 text-right",
      cell: (token) => (
        <Button aria-label={`Revoke ${token.name}`} onClick={() => setDoomed(token)}>
          Revoke
        </Button>
      ),
    },
  ];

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
        <CardTable label="API tokens" columns={columns} rows={data.items} keyOf={({ id }) => id} />
      )}
      {isAdding && <NewToken onCreated={() => void refetch()} onClose={() => setAdding(false)} />}
      {doomed && (
        <FormDialog
          isDisruptive
          title={`Revoke ${doomed.name}`}
          deed="Revoke token"
          onSubmit={() => revoke(doomed)}
          onClose={() => setDoomed(undefined)}
        >
          {() => <p>Whatever uses this token is refused from its next request.</p>}
        </FormDialog>
      )}
    </SettingsSection>
  );
}

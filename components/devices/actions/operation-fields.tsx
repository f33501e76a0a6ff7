import type { ReactNode } from "react";
import { countsByAccount } from "@/components/operations/device-impact";
import { AccountName } from "@/components/ui/account-name";
import { Button } from "@/components/ui/button";
import { SelectField } from "@/components/ui/labelled-field";
import { MissingDataList } from "@/components/ui/missing-data-list";
import { Notice } from "@/components/ui/notice";
import { Untrusted } from "@/components/ui/untrusted";
import { ServerMessage } from "@/components/ui/vendor-text";
import { listConfigurations } from "@/lib/api/devices/deployment";
import { useApiQuery } from "@/lib/client/use-api-query";
import { rebootDelays } from "@/lib/model/devices/operation-options";
import type { DeviceSpec } from "@/lib/model/operations/operation";
import { delayInWords } from "@/lib/model/operations/operation-titles";
import { reveal } from "@/lib/model/text/hidden-characters";
import { formatCount } from "@/lib/model/text/words";
import type { FieldProps } from "./device-draft";
import { IsolationFields } from "./isolation-fields";

const delays = rebootDelays.map((minutes) => ({
  value: String(minutes),
  label: delayInWords(minutes).replace(/^./, (first) => first.toUpperCase()),
}));

function DelayField({ draft, onChange }: FieldProps): ReactNode {
  return (
    <div className="sm:w-1/2">
      <SelectField
        label="Restart"
        choices={delays}
        value={String(draft.delayMinutes)}
        onChange={(value) => {
          const delayMinutes = rebootDelays.find((minutes) => String(minutes) === value);
          if (delayMinutes !== undefined) onChange({ delayMinutes });
        }}
      />
    </div>
  );
}

function Configurations({ account, draft, onChange }: FieldProps & { account: string }): ReactNode {
  const { data, error, refetch } = useApiQuery(
    listConfigurations,
    { params: { account } },
    { gcTime: 0 },
  );
  if (error) {
    return (
      <Notice tone="danger">
        The configurations could not be read. <ServerMessage>{error.message}</ServerMessage>{" "}
        <button type="button" className="underline" onClick={() => void refetch()}>
          Try again
        </button>
      </Notice>
    );
  }
  if (!data) return <p className="text-muted">Reading the configurations…</p>;

  const offered = data.items.filter(({ type }) => type === "workstationsAndServers");
  const { configuration } = draft;
  const chosen = offered.find(
    ({ id }) => configuration?.account === account && configuration.id === id,
  );
  return (
    <div className="space-y-1">
      <MissingDataList missing={data.incomplete}>
        Some configurations may be missing.
      </MissingDataList>
      <SelectField
        label="Configuration"
        choices={offered.map(({ id, name, isDefault }) => ({
          value: id,
          label: `${reveal(name)}${isDefault ? " (default)" : ""}`,
        }))}
        value={chosen?.id ?? ""}
        onChange={(value) => {
          const found = offered.find(({ id }) => id === value);
          if (found) onChange({ configuration: { account, id: found.id, name: found.name } });
        }}
      />
      <p className="wrap-anywhere text-muted empty:hidden">
        {offered.length === 0 && "No configuration for workstations and servers was found."}
        {chosen?.description && <Untrusted>{chosen.description}</Untrusted>}
      </p>
    </div>
  );
}

function ConfigurationField(props: FieldProps): ReactNode {
  const { ticked, tick } = props.impact;
  const counts = countsByAccount(ticked);
  const [account] = counts.keys();
  if (account === undefined) return null;
  if (counts.size === 1) return <Configurations account={account} {...props} />;
  return (
    <div className="space-y-2 rounded-lg border bg-sunken px-3 py-2.5">
      <p>
        A configuration belongs to one account, and these devices are in {counts.size}. Assign one
        account at a time.
      </p>
      <div className="flex flex-wrap gap-2">
        {[...counts].map(([kept, count]) => (
          <Button
            key={kept}
            className="max-w-full"
            onClick={() =>
              tick(
                ticked.filter((device) => device.account !== kept),
                false,
              )
            }
          >
            <span className="truncate">
              Keep the {formatCount(count)} in <AccountName id={kept} />
            </span>
          </Button>
        ))}
      </div>
    </div>
  );
}

/** What each kind of operation asks for, beyond its reason. */
export function OperationFields({
  kind,
  ...props
}: FieldProps & { kind: DeviceSpec["kind"] }): ReactNode {
  switch (kind) {
    case "isolate":
      return <IsolationFields {...props} />;
    case "release":
      return null;
    case "reboot":
      return <DelayField {...props} />;
    case "assignConfiguration":
      return <ConfigurationField {...props} />;
  }
}

import type { ReactNode } from "react";
import { SelectField, TextField } from "@/components/ui/labelled-field";
import { MissingDataList } from "@/components/ui/missing-data-list";
import { TextLink } from "@/components/ui/text-link";
import type { FormModel } from "@/components/ui/use-form";
import { ServerMessage } from "@/components/ui/vendor-text";
import { listDevices } from "@/lib/api/devices/devices";
import { useMe } from "@/lib/client/me";
import { searchErrorOf } from "@/lib/client/request";
import { useApiQuery } from "@/lib/client/use-api-query";
import { useDebounced } from "@/lib/client/use-debounced";
import { searchPath } from "@/lib/model/record-paths";
import { reveal } from "@/lib/model/text/hidden-characters";
import { counted } from "@/lib/model/text/words";
import type { ScheduleDraft } from "./schedule-draft";

const everyAccount = "*";

export interface TargetProps {
  form: FormModel<ScheduleDraft>;
}

export function AccountField({ form }: TargetProps): ReactNode {
  const { values: draft, setValues: onChange } = form;
  const accounts = useMe().accounts.map(({ id, name }) => ({ value: id, label: reveal(name) }));
  // The schedule keeps an account that was switched off, so the form must show it.
  const kept =
    draft.account === null || accounts.some(({ value }) => value === draft.account)
      ? []
      : [{ value: draft.account, label: `${reveal(draft.account)} (not in use)` }];
  if (accounts.length <= 1 && kept.length === 0) return null;
  return (
    <SelectField
      label="Account"
      choices={[{ value: everyAccount, label: "All that I may reach" }, ...kept, ...accounts]}
      value={draft.account ?? everyAccount}
      onChange={(value) => onChange({ account: value === everyAccount ? null : value })}
    />
  );
}

export function SearchFields({ form }: TargetProps): ReactNode {
  const { values: draft, setValues: onChange } = form;
  const q = useDebounced(draft.q, 300);
  const account = draft.account ?? undefined;
  const { data, error } = useApiQuery(
    listDevices,
    { query: { q, account, limit: 1 } },
    { gcTime: 0 },
  );
  const isCurrent = q === draft.q;
  const fieldError =
    form.error("q", "Search:") ?? (isCurrent ? searchErrorOf(error) : null) ?? undefined;
  return (
    <div className="space-y-1">
      <div className="grid gap-3 sm:grid-cols-3">
        <div className="sm:col-span-2">
          <TextField
            label="Device search"
            placeholder="Such as type:server. Empty is every device"
            spellCheck={false}
            value={draft.q}
            fieldError={fieldError}
            onChange={(text) => onChange({ q: text })}
          />
        </div>
        <AccountField form={form} />
      </div>
      <p role="status" className="text-muted">
        {data && isCurrent ? (
          <>
            <TextLink href={searchPath("/devices", q, account)}>
              {counted(data.total, "device matches", "devices match")}
            </TextLink>{" "}
            now. The search is repeated at each run.
          </>
        ) : error && isCurrent ? (
          <>
            The devices could not be counted.{" "}
            {!fieldError && <ServerMessage>{error.message}</ServerMessage>}
          </>
        ) : (
          "Counting the devices…"
        )}
      </p>
      {data && <MissingDataList missing={data.incomplete} />}
    </div>
  );
}

import { useQueryClient } from "@tanstack/react-query";
import { clsx } from "clsx";
import { useState, type ReactNode } from "react";
import { toast } from "sonner";
import { ConfirmDialog } from "@/components/operations/confirm-dialog";
import { AccountMention } from "@/components/ui/account-name";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { CardTable, type CardColumn } from "@/components/ui/card-table";
import { ConsoleLink } from "@/components/ui/console-link";
import { Loading } from "@/components/ui/empty-state";
import { Form } from "@/components/ui/form";
import { TextField } from "@/components/ui/labelled-field";
import { MissingDataList } from "@/components/ui/missing-data-list";
import { ReadFailure } from "@/components/ui/read-failure";
import { TickField } from "@/components/ui/tick-field";
import { useSubmit } from "@/components/ui/use-submit";
import { VendorText } from "@/components/ui/vendor-text";
import { changeRiskSettings, getRiskSettings } from "@/lib/api/risk/risk";
import { useCan, useInAccount } from "@/lib/client/me";
import { useApiMutation } from "@/lib/client/use-api-mutation";
import { queryKeyOf, useApiQuery } from "@/lib/client/use-api-query";
import { useStored } from "@/lib/client/use-stored";
import { factorSeverity, factorSeverityLabels, type RiskSetting } from "@/lib/model/risk/risk";
import { wordsFor } from "@/lib/model/risk/risk-factors";
import { counted, labelOf } from "@/lib/model/text/words";
import {
  differing,
  reviewOf,
  riskDraft,
  whyFixed,
  type FactorEdit,
  type Review,
} from "./risk-draft";

const storedDraft = riskDraft.catch({});

const columns: CardColumn<Review["differences"][number]>[] = [
  {
    label: "Setting",
    className: "w-1/2",
    cell: ({ factor, field }) => (
      <>
        {wordsFor(factor).label} <span className="block text-small text-muted">{field}</span>
      </>
    ),
  },
  { label: "Before", className: "text-muted", cell: ({ before }) => before },
  { label: "After", cell: ({ after }) => <span className="font-medium">{after}</span> },
];

interface SaveSettingsDialogProps {
  account: string;
  review: Review;
  onSaved: () => void;
  onClose: () => void;
}

function SaveSettingsDialog({
  account,
  review,
  onSaved,
  onClose,
}: SaveSettingsDialogProps): ReactNode {
  const inAccount = useInAccount(account);
  const client = useQueryClient();
  const params = { account };
  const { send } = useApiMutation(changeRiskSettings, {
    subject: `risk-settings/${account}`,
    purpose: "save",
  });

  async function save(): Promise<boolean> {
    const saved = await send({ params, body: { items: review.changes } });
    if (!saved) return false;
    client.setQueryData(queryKeyOf(getRiskSettings, { params }), saved);
    onSaved();
    toast(`The risk settings${inAccount} are saved`);
    return true;
  }

  return (
    <ConfirmDialog
      title="Change the risk settings"
      submitLabel={`Save ${counted(review.differences.length, "change")}`}
      onConfirm={save}
      onClose={onClose}
    >
      <p>
        <VendorText>
          This applies to every device
          <AccountMention id={account} before=" of " />. Any other setting stays as the vendor has
          it.
        </VendorText>
      </p>
      <CardTable
        label="Changes"
        columns={columns}
        rows={review.differences}
        keyOf={({ factor, field }) => `${factor} ${field}`}
      />
    </ConfirmDialog>
  );
}

const layout = "grid grid-cols-2 gap-x-4 gap-y-1.5 px-3.5 @2xl:grid-cols-[1fr_10rem_8rem]";

/** Each control has a label of its own, so screen readers skip these. */
function SettingsHeader(): ReactNode {
  return (
    <div
      aria-hidden
      className={clsx(layout, "border-b py-2 text-small font-medium text-muted @max-2xl:hidden")}
    >
      <span>Factor</span>
      <span>Severity</span>
      <span>Recommended</span>
    </div>
  );
}

interface SettingRowProps {
  setting: RiskSetting;
  edit: FactorEdit;
  fieldError: string | undefined;
  isReadOnly: boolean;
  onEdit: (edit: FactorEdit) => void;
}

function SettingRow({ setting, edit, fieldError, isReadOnly, onEdit }: SettingRowProps): ReactNode {
  const { factor, recommendedSeverity } = setting;
  const words = wordsFor(factor);
  const { enabled, severity, threshold } = { ...setting, ...edit };
  const reason = whyFixed(setting);
  const offered = factorSeverity.options.filter(
    (choice) => choice !== "byIndicator" || factor === "recentIndicators",
  );
  const departs = severity !== recommendedSeverity;
  return (
    <fieldset
      aria-label={words.label}
      disabled={isReadOnly || reason !== null}
      className={clsx(layout, "min-w-0 items-center border-b py-2 last:border-b-0")}
    >
      <div className="@max-2xl:col-span-2">
        <div className="flex items-center gap-2">
          <TickField
            checked={enabled === true}
            onChange={(enabled) => onEdit({ ...edit, enabled })}
          >
            <span className="font-medium">{words.label}</span>
          </TickField>
          {enabled !== true && <Badge tone="neutral">{enabled === null ? "Unknown" : "Off"}</Badge>}
          {Object.keys(edit).length > 0 && <Badge tone="accent">Edited</Badge>}
        </div>
        <p className="pl-5.5 text-small text-muted">
          <VendorText>{words.meaning}</VendorText>{" "}
          {reason && (
            <span className="font-medium text-ink">
              <VendorText>{reason}</VendorText>
            </span>
          )}{" "}
          {reason !== null && setting.supported && <ConsoleLink />}
        </p>
      </div>
      <select
        aria-label="Severity"
        value={severity}
        className="h-8 field px-1.5 disabled:text-muted @max-2xl:ml-5.5"
        onChange={({ target }) => onEdit({ ...edit, severity: factorSeverity.parse(target.value) })}
      >
        {[...new Set([...offered, setting.severity])].map((choice) => (
          <option key={choice} value={choice} disabled={!offered.some((one) => one === choice)}>
            {labelOf(factorSeverityLabels, choice)}
          </option>
        ))}
      </select>
      <p
        className={clsx("@max-2xl:text-small", departs ? "font-medium text-warning" : "text-muted")}
      >
        <span className="@2xl:sr-only">Recommended: </span>
        {labelOf(factorSeverityLabels, recommendedSeverity)}
      </p>
      {words.threshold && (
        <div className="col-span-full pb-1 pl-5.5 text-small">
          <TextField
            label={words.threshold}
            inputMode="numeric"
            value={threshold ?? ""}
            fieldError={fieldError}
            className="max-w-24 text-body disabled:text-muted"
            onChange={(typed) => onEdit({ ...edit, threshold: typed })}
          />
        </div>
      )}
    </fieldset>
  );
}

export function SettingsForm({ account }: { account: string }): ReactNode {
  const mayManage = useCan("risk:manage");
  const { data, error, isFetching, refetch } = useApiQuery(
    getRiskSettings,
    { params: { account } },
    // Each read costs an upstream call.
    { refetchInterval: false },
  );
  const [stored, setDraft] = useStored(`risk-settings:${account}`, storedDraft);
  const [shown, show] = useState<Review | null>(null);
  const draft = mayManage ? stored : {};
  const review = reviewOf(data?.items ?? [], draft);

  // The edits outlive the page in `stored`, so the form holds none of its own.
  const form = useSubmit(async () => {
    if (review.fieldErrors.size > 0) return;
    // So that "before" is what the upstream holds now, and not when the page was opened.
    const { data: present } = await refetch();
    const fresh = reviewOf(present?.items ?? [], draft);
    if (fresh.changes.length > 0) show(fresh);
  });

  const failure = error && (
    <ReadFailure what="the risk settings" reason={error.message} onRetry={refetch} />
  );
  if (!data) return failure ?? <Loading>Loading the risk settings…</Loading>;

  const edits = review.differences.length + review.fieldErrors.size;
  const unedited = edits === 0 && "Nothing has been edited.";

  return (
    <>
      <Form
        form={form}
        label="Risk settings"
        className={mayManage ? "space-y-3" : "space-y-3 pb-5"}
      >
        {failure}
        <MissingDataList missing={data.incomplete}>Some factors may be missing.</MissingDataList>
        {!mayManage && <p>Only an admin can change these.</p>}
        <div className="rounded-lg border bg-raised">
          <SettingsHeader />
          {data.items.map((setting) => (
            <SettingRow
              key={setting.factor}
              setting={setting}
              edit={differing(setting, draft[setting.factor])}
              fieldError={review.fieldErrors.get(setting.factor)}
              isReadOnly={!mayManage}
              onEdit={(edit) => setDraft({ ...draft, [setting.factor]: differing(setting, edit) })}
            />
          ))}
        </div>
        {mayManage && (
          <div className="sticky bottom-0 flex items-center gap-2 border-t bg-page py-3">
            <p role="status" className={edits > 0 ? "flex-1 font-medium" : "flex-1 text-muted"}>
              {edits > 0 ? counted(edits, "unsaved change") : "No unsaved change"}
            </p>
            <Button unavailable={unedited} onClick={() => setDraft(null)}>
              Discard
            </Button>
            <Button
              type="submit"
              variant="primary"
              unavailable={unedited || (isFetching && "Reading the present settings.")}
            >
              Save…
            </Button>
          </div>
        )}
      </Form>
      {shown && (
        <SaveSettingsDialog
          account={account}
          review={shown}
          onSaved={() => setDraft(null)}
          onClose={() => show(null)}
        />
      )}
    </>
  );
}

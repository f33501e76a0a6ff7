import { useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Loading } from "@/components/ui/empty-state";
import { Form } from "@/components/ui/form";
import { MissingDataList } from "@/components/ui/missing-data-list";
import { ReadFailure } from "@/components/ui/read-failure";
import { useSubmit } from "@/components/ui/use-submit";
import { getRiskSettings } from "@/lib/api/risk";
import { useCan } from "@/lib/client/me";
import { useApiQuery } from "@/lib/client/use-api-query";
import { useStored } from "@/lib/client/use-stored";
import { counted } from "@/lib/model/text/words";
import { differing, reviewOf, riskDraft, type Review } from "./risk-draft";
import { SaveSettingsDialog } from "./save-settings-dialog";
import { SettingRow, SettingsHeader } from "./setting-row";

const storedDraft = riskDraft.catch({});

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

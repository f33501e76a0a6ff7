import { hashKey, useQueryClient } from "@tanstack/react-query";
import { clsx } from "clsx";
import { ChevronRight } from "lucide-react";
import Link from "next/link";
import { useRouter } from "next/navigation";
import { useId, useState, type ReactNode } from "react";
import { toast } from "sonner";
import { BulkDialog, type BulkChange } from "@/components/incidents/bulk-dialog";
import { Button, buttonStyle } from "@/components/ui/button";
import { CrashBoundary } from "@/components/ui/crash-boundary";
import { whileSending } from "@/components/ui/dialog";
import { Form } from "@/components/ui/form";
import { Failure, Notice } from "@/components/ui/notice";
import { TextLink } from "@/components/ui/text-link";
import { TickField } from "@/components/ui/tick-field";
import { Untrusted } from "@/components/ui/untrusted";
import { useForm } from "@/components/ui/use-form";
import { useLeaveWarning } from "@/components/ui/use-leave-warning";
import { addRule, editRule, getRule, listClosable, listRules } from "@/lib/api/rules";
import { call } from "@/lib/client/call";
import { useCan, useMe } from "@/lib/client/me";
import { searchErrorOf } from "@/lib/client/request";
import { useAccount, withAccount } from "@/lib/client/use-account";
import { queryKeyOf } from "@/lib/client/use-api-query";
import { newKey } from "@/lib/client/use-request-operation";
import { isProblem } from "@/lib/model/problem";
import { rulePath } from "@/lib/model/record-paths";
import { modeLabels, permissionFor, type Rule, type RuleMode } from "@/lib/model/rules/rule";
import { counted, formatCount } from "@/lib/model/text/words";
import { GuardNote } from "./guard-note";
import { PreviewPane } from "./preview-pane";
import { draftOf, effectOf, rebased, settingsOf, type RuleDraft } from "./rule-draft";
import { RuleFields } from "./rule-fields";
import { useRulePreview } from "./use-rule-preview";

const schema = addRule.body.refine(
  ({ action, expiresAt }) => action.kind !== "close" || expiresAt !== null,
  { path: ["expiresAt"], error: "is required for a rule that closes" },
);

const savedTitles: Record<RuleMode, string> = {
  off: "The rule is saved, and is off",
  observe: "The rule is saved, and is observing",
  on: "The rule is saved, and is on",
};

interface SaveChoice {
  mode: RuleMode;
  label: string;
}

/** The primary one is what Enter does, so it never starts or stops a rule's acting. */
function saveChoices(mode: RuleMode | undefined): { primary: SaveChoice; others: SaveChoice[] } {
  const observe: SaveChoice = { mode: "observe", label: "Save and observe" };
  const switchOn: SaveChoice = { mode: "on", label: "Save and switch on" };
  if (mode === "on") return { primary: { mode, label: "Save and keep on" }, others: [observe] };
  if (mode === "off")
    return { primary: observe, others: [{ mode, label: "Save and keep off" }, switchOn] };
  return { primary: observe, others: [switchOn] };
}

/** The incidents that are open now, to be closed once the rule is saved. */
async function bulkCloseOf(draft: RuleDraft): Promise<BulkChange & { total: number }> {
  const { items, total } = await call(listClosable, { body: effectOf(draft) });
  const options = { status: "closed", disposition: draft.disposition } as const;
  return { spec: { kind: "setStatus", options }, targets: items, total };
}

function announceSaved({ mode, pendingChange }: Rule): void {
  if (!pendingChange) toast(savedTitles[mode]);
  else
    toast("The change waits for a second admin", {
      description: `Until it is approved, the rule is ${modeLabels[mode].toLowerCase()}.`,
    });
}

interface Props {
  /** Absent for a new rule. */
  rule?: Rule;
  initial: RuleDraft;
  closesOpenAtFirst?: boolean;
}

export function RuleEditor({ rule, initial, closesOpenAtFirst = false }: Props): ReactNode {
  const router = useRouter();
  const client = useQueryClient();
  const account = useAccount();
  const { email } = useMe();
  const formId = useId();
  // What the edits are based on. It moves on only when a save meets someone else's change.
  const [base, setBase] = useState(rule);
  const [idempotencyKey] = useState(newKey);
  const [acknowledged, setAcknowledged] = useState<string | null>(null);
  const [closesOpen, setClosesOpen] = useState(closesOpenAtFirst);
  const [saved, setSaved] = useState<{ id: string; bulkClose: BulkChange | null }>();

  const { primary, others } = saveChoices(base?.mode);
  const form = useForm({
    schema,
    defaultValues: initial,
    toInput: settingsOf,
    onSubmit: () => save(primary.mode),
  });
  useLeaveWarning(form.isDirty && !saved);
  const draft = form.values;
  const effect = effectOf(draft);
  const live = useRulePreview(effect);
  const mayOwn = useCan(permissionFor(effect.action));

  const closing =
    draft.kind === "close" && live.shown?.effect.action.kind === "close"
      ? live.shown.preview
      : undefined;
  const { truePositives = 0, openNow = 0 } = closing ?? {};
  // A tick holds only for the search and the number that it was given for.
  const warning = hashKey([effect, truePositives]);
  const isAcknowledged = acknowledged === warning;

  function disabledReason(mode: RuleMode): string | false {
    if (form.isBusy || saved) return whileSending;
    if (!mayOwn) return "Only an admin may save a rule that contains, or closes more than medium.";
    // What is lacking is shown under its field when the button is pressed.
    if (mode !== "on" || live.lack) return false;
    if (!live.current) return "A rule goes on only once its preview is shown.";
    return (
      truePositives > 0 &&
      !isAcknowledged &&
      "First acknowledge the real threats that it would have hidden."
    );
  }

  /** Brings the screen up to date after a 409, and returns the error to show. */
  async function explained(error: unknown): Promise<unknown> {
    if (!isProblem(error) || error.body.status !== 409) return error;
    if (error.body.field === "acknowledge") {
      await live.refetch();
      return new Error(
        "Nothing was saved: a match has now been judged a real threat. See the preview.",
      );
    }
    const latest = base && (await call(getRule, { params: { id: base.id } }));
    if (!latest || latest.revision === base.revision) return error;
    setBase(latest);
    form.setValues(draftOf(rebased(draft, draftOf(base, email), draftOf(latest, email)), email));
    return new Error(
      `Nothing was saved: someone changed this rule while you were editing, and it is now ${modeLabels[latest.mode].toLowerCase()}. Your edits are kept, and the other fields show their version. Check them and save again.`,
    );
  }

  async function send(mode: RuleMode): Promise<Rule> {
    const body = { ...settingsOf(draft), mode, acknowledge: isAcknowledged };
    try {
      if (!base) return await call(addRule, { body, idempotencyKey });
      return await call(editRule, {
        params: { id: base.id },
        body: { ...body, revision: base.revision },
      });
    } catch (error) {
      throw await explained(error);
    }
  }

  const showRule = (id: string): void => router.push(withAccount(rulePath(id), account));

  async function save(mode: RuleMode): Promise<void> {
    // Read first, so that a failure here leaves no rule behind.
    const bulk = closesOpen && openNow > 0 ? await bulkCloseOf(draft) : null;
    const result = await send(mode);
    client.setQueryData(queryKeyOf(getRule, { params: { id: result.id } }), result);
    void client.invalidateQueries({ queryKey: [listRules.path] });
    announceSaved(result);
    const bulkClose = bulk?.targets.length ? bulk : null;
    if (bulk && !bulkClose) toast("No matching incident is open any more");
    if (bulk && bulk.total > bulk.targets.length)
      toast.warning(
        `Only ${formatCount(bulk.targets.length)} of the ${formatCount(bulk.total)} can be closed at once`,
      );
    setSaved({ id: result.id, bulkClose });
    if (!bulkClose) showRule(result.id);
  }

  const listPath = withAccount("/rules", account);
  return (
    <div className="@container flex h-full flex-col">
      <div className="space-y-2 border-b px-5 py-3">
        <div className="flex flex-wrap items-center gap-2">
          <div className="flex min-w-0 flex-1 basis-56 items-center gap-1.5 text-muted">
            <TextLink href={listPath}>Rules</TextLink>
            <ChevronRight />
            <h1 className="truncate text-title font-semibold text-ink">
              <Untrusted>{base?.name ?? "New rule"}</Untrusted>
            </h1>
          </div>
          <div className="flex flex-wrap gap-2">
            <Link
              href={base ? withAccount(rulePath(base.id), account) : listPath}
              className={clsx(buttonStyle(), "@max-md:hidden")}
            >
              Cancel
            </Link>
            {others.map(({ mode, label }) => (
              <Button
                key={mode}
                unavailable={disabledReason(mode)}
                onClick={() => void form.submit(() => save(mode))}
              >
                {label}
              </Button>
            ))}
            <Button
              type="submit"
              form={formId}
              variant="primary"
              unavailable={disabledReason(primary.mode)}
            >
              {primary.label}
            </Button>
          </div>
        </div>
        <Failure>{form.failure ?? undefined}</Failure>
        {base?.pendingChange && (
          <Notice tone="warning">
            A change by <Untrusted>{base.pendingChange.requestedBy}</Untrusted> waits for a second
            admin. The form shows the rule without it.
          </Notice>
        )}
      </div>
      <div className="relative min-h-0 flex-1 overflow-y-auto">
        <div className="grid min-h-full grid-cols-1 @4xl:grid-cols-[28rem_minmax(0,1fr)]">
          {/* Its failure is shown beside the buttons, which never scroll out of sight. */}
          <Form
            form={{ ...form, failure: null }}
            id={formId}
            label="Rule"
            className="space-y-4 p-5 @max-4xl:border-b @4xl:border-r"
          >
            <RuleFields form={form} searchError={searchErrorOf(live.error)} />
            {openNow > 0 && (
              <TickField checked={closesOpen} onChange={setClosesOpen}>
                Also close the {formatCount(openNow)} that {openNow === 1 ? "is" : "are"} open now
                <span className="block text-small text-muted">
                  In your own name. You confirm it after saving.
                </span>
              </TickField>
            )}
            <GuardNote effect={effect} />
          </Form>
          <CrashBoundary noun="preview">
            <PreviewPane live={live}>
              {truePositives > 0 && (
                <Notice tone="warning">
                  <p className="font-medium">
                    This rule would have closed {counted(truePositives, "incident")} that people
                    judged a real threat.
                  </p>
                  <TickField
                    checked={isAcknowledged}
                    onChange={(isOn) => setAcknowledged(isOn ? warning : null)}
                  >
                    I have checked {truePositives === 1 ? "it" : "them"}, and the rule may go on
                  </TickField>
                </Notice>
              )}
            </PreviewPane>
          </CrashBoundary>
        </div>
      </div>
      {saved?.bulkClose && (
        <BulkDialog
          spec={saved.bulkClose.spec}
          targets={saved.bulkClose.targets}
          onClose={() => {
            setSaved({ id: saved.id, bulkClose: null });
            showRule(saved.id);
          }}
        />
      )}
    </div>
  );
}

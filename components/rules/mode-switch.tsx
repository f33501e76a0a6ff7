import { useQueryClient } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { toast } from "sonner";
import { WaitNotice } from "@/components/operations/approval-notice";
import { Button } from "@/components/ui/button";
import { FormDialog } from "@/components/ui/form-dialog";
import { Notice } from "@/components/ui/notice";
import { TickField } from "@/components/ui/tick-field";
import { Untrusted } from "@/components/ui/untrusted";
import { useSubmit } from "@/components/ui/use-submit";
import { editRule, getRule } from "@/lib/api/rules";
import { useMe } from "@/lib/client/me";
import { useApiMutation } from "@/lib/client/use-api-mutation";
import { queryKeyOf } from "@/lib/client/use-api-query";
import { isProblem, messageOf } from "@/lib/model/problem";
import { modeLabels, ruleMode, type Rule, type RuleMode } from "@/lib/model/rules/rule";
import { reveal } from "@/lib/model/text/hidden-characters";
import { RuleFacts } from "./rule-facts";
import { useChangeDisabledReason } from "./use-rule";

const modeMeanings: Record<RuleMode, string> = {
  off: "It does nothing, and records nothing.",
  observe: "It records what it would have done, and does nothing.",
  on: "It acts on each new or changed incident that matches.",
};

/** Changes the mode of the rule as it was seen. Returns null if a change is under way already. */
function useSetMode({
  id,
  revision,
}: Rule): (mode: RuleMode, acknowledge?: boolean) => Promise<Rule | null> {
  const client = useQueryClient();
  const params = { id };
  const { send } = useApiMutation(editRule, {
    subject: `rule ${id}`,
    purpose: "mode",
    onResponse: () => client.invalidateQueries({ queryKey: queryKeyOf(getRule, { params }) }),
  });
  return (mode, acknowledge) => send({ params, body: { mode, revision, acknowledge } });
}

function SwitchOnDialog({ rule, onClose }: { rule: Rule; onClose: () => void }): ReactNode {
  const { email, twoPersonRule } = useMe();
  const setMode = useSetMode(rule);
  const [warning, setWarning] = useState<string>();
  const [isAcknowledged, setAcknowledged] = useState(false);
  const contains = rule.action.kind === "contain";

  const form = useSubmit(async () => {
    try {
      if (await setMode("on", isAcknowledged || undefined)) onClose();
    } catch (error) {
      if (!isProblem(error) || error.body.field !== "acknowledge") throw error;
      setWarning(error.message);
    }
  });

  return (
    <FormDialog
      form={form}
      title={`Switch on “${reveal(rule.name)}”?`}
      description={`${modeMeanings.on} What is open now stays as it is.`}
      submitLabel="Switch on"
      isDangerous={contains}
      disabledReason={warning !== undefined && !isAcknowledged && "Acknowledge the warning first."}
      onClose={onClose}
    >
      <RuleFacts rule={rule} />
      {rule.owner !== email && <p>You become its owner, and it runs with your rights.</p>}
      {contains && twoPersonRule && (
        <WaitNotice>The two-person rule is on, so this will wait for a second admin.</WaitNotice>
      )}
      {warning !== undefined && (
        <>
          <Notice tone="danger">
            <Untrusted>{warning}</Untrusted>
          </Notice>
          <TickField checked={isAcknowledged} onChange={setAcknowledged}>
            I accept that this rule may hide a real threat
          </TickField>
        </>
      )}
    </FormDialog>
  );
}

/** Stopping a rule is one click. Switching it on shows what it will do first. */
export function ModeSwitch({ rule }: { rule: Rule }): ReactNode {
  const [frozen, setFrozen] = useState<Rule>();
  const setMode = useSetMode(rule);
  const disabledReason = useChangeDisabledReason(rule.action);

  function choose(mode: RuleMode): void {
    if (mode === "on") setFrozen(rule);
    else
      setMode(mode).catch((error: unknown) =>
        toast.error("The mode was not changed", { description: messageOf(error) }),
      );
  }

  return (
    <>
      <div role="group" aria-label="Mode" className="flex -space-x-px">
        {ruleMode.options.map((mode) => (
          <Button
            key={mode}
            variant={mode === rule.mode ? "active" : "plain"}
            aria-pressed={mode === rule.mode}
            unavailable={mode !== rule.mode && disabledReason}
            className="not-first:rounded-l-none not-last:rounded-r-none focus-visible:z-10 aria-pressed:z-10"
            onClick={() => mode !== rule.mode && choose(mode)}
          >
            {modeLabels[mode]}
          </Button>
        ))}
      </div>
      {!rule.ended && !rule.stopped && <p className="text-muted">{modeMeanings[rule.mode]}</p>}
      {frozen && <SwitchOnDialog rule={frozen} onClose={() => setFrozen(undefined)} />}
    </>
  );
}

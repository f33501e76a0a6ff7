import type { ReactNode } from "react";
import { AccountList } from "@/components/ui/account-list";
import { Fact, Facts } from "@/components/ui/facts";
import { LongText } from "@/components/ui/long-text";
import { Time } from "@/components/ui/time";
import { Untrusted } from "@/components/ui/untrusted";
import { listRuleDestinations } from "@/lib/api/rules";
import { useCan } from "@/lib/client/me";
import { useApiQuery } from "@/lib/client/use-api-query";
import { dispositionLabels } from "@/lib/model/incidents/incident";
import type { RuleAction, RuleSettings } from "@/lib/model/rules/rule";

const closableWords = {
  medium: "low or medium",
  high: "low, medium or high",
  critical: "low, medium, high or critical",
};

function actionInWords(action: RuleAction, destination: string | undefined): string {
  switch (action.kind) {
    case "close": {
      const disposition = dispositionLabels[action.disposition].toLowerCase();
      return `Close it as ${disposition}, if it is ${closableWords[action.maxSeverity ?? "medium"]}`;
    }
    case "assign":
      return `Assign it to ${action.assignee}`;
    case "notify":
      return `Notify ${destination ?? "a destination"}`;
    case "contain":
      return "Isolate and scan its workstations and laptops, and ask an admin about other devices";
  }
}

/** A rule's settings in words. `children` are more `Fact`s. */
export function RuleFacts({
  rule,
  children,
}: {
  rule: RuleSettings;
  children?: ReactNode;
}): ReactNode {
  const { q, accounts, action, reason, expiresAt } = rule;
  const webhook = action.kind === "notify" ? action.webhook : null;
  const { data } = useApiQuery(
    listRuleDestinations,
    {},
    { enabled: useCan("rules:manage") && webhook !== null },
  );
  const destination = data?.items.find(({ id }) => id === webhook)?.name;
  return (
    <Facts>
      <Fact label="Matches">
        <span className="min-w-0 font-mono text-small/5">
          <LongText isSearch>{q}</LongText>
        </span>
      </Fact>
      <Fact label="In">{accounts === "all" ? "All accounts" : <AccountList ids={accounts} />}</Fact>
      <Fact label="Then">
        <Untrusted>{actionInWords(action, destination)}</Untrusted>
      </Fact>
      <Fact label="Why">
        <LongText>{reason}</LongText>
      </Fact>
      <Fact label="Until">{expiresAt ? <Time value={expiresAt} as="exact" /> : "No end"}</Fact>
      {children}
    </Facts>
  );
}

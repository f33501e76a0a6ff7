import type { ReactNode } from "react";
import { Facts, Section } from "@/components/ui/facts";
import type { Operation } from "@/lib/model/operations/operation";
import { stepOperations } from "@/lib/model/operations/operation-steps";
import { reveal } from "@/lib/model/text/hidden-characters";
import { LiveAction } from "./followed-action";
import { ScanTasks } from "./scan-tasks";
import { viewOf } from "./spec-summary";
import { TargetList } from "./target-list";

/** On a containment's receipt: each step with what is sent, and the outcome for each of its targets. */
export function StepSections({ operation }: { operation: Operation }): ReactNode {
  return stepOperations(operation).map((step, index) => (
    <Section key={index} title={`${index + 1}. ${reveal(step.title)}`}>
      <Facts>{viewOf(step).facts}</Facts>
      {step.kind === "scan" && <ScanTasks operation={step} />}
      <TargetList operation={step} />
      {step.targets.map(
        ({ account, actionId }) =>
          actionId && <LiveAction key={actionId} account={account} id={actionId} />,
      )}
    </Section>
  ));
}

// All that the screens know of each kind of operation.
import type { ReactNode } from "react";
import { AccountFact } from "@/components/ui/account-fact";
import { AccountList } from "@/components/ui/account-list";
import { Fact, Facts } from "@/components/ui/facts";
import { Untrusted } from "@/components/ui/untrusted";
import { commandLabel } from "@/lib/model/actions/action";
import { ruleOf } from "@/lib/model/commands";
import { dispositionLabels, statusLabels } from "@/lib/model/incidents/incident";
import type { OperationSpec } from "@/lib/model/operations/operation";
import { incidentPath } from "@/lib/model/record-paths";
import { BlockWarning } from "./block-warning";
import { CommandEffect } from "./command-effect";
import { containmentSpecView } from "./containment-spec-view";
import { deviceSpecView } from "./device-spec-view";
import { ParameterFacts } from "./parameter-facts";
import { scanSpecView } from "./scan-spec-view";
import type { SpecView } from "./spec-view";

export function viewOf(spec: OperationSpec): SpecView {
  switch (spec.kind) {
    case "setStatus": {
      const { status, disposition } = spec.options;
      const facts = (
        <>
          <Fact label="New status">{statusLabels[status]}</Fact>
          {disposition && <Fact label="Disposition">{dispositionLabels[disposition]}</Fact>}
        </>
      );
      return { effect: null, facts, isDangerous: false, targetPath: incidentPath };
    }
    case "assign": {
      const facts = (
        <Fact label="Assignee">
          <Untrusted>{spec.options.assignee ?? "Nobody"}</Untrusted>
        </Fact>
      );
      return { effect: null, facts, isDangerous: false, targetPath: incidentPath };
    }
    case "action": {
      const { command, parameters, entityName, entityId, incidentId } = spec.options;
      const facts = (
        <>
          <Fact label="Command">
            <Untrusted>{commandLabel(command)}</Untrusted>
          </Fact>
          <Fact label="On">
            <Untrusted>{entityName ?? entityId ?? "The account's appliances"}</Untrusted>
          </Fact>
          <ParameterFacts parameters={parameters} />
        </>
      );
      return {
        effect: <CommandEffect command={command} />,
        facts,
        isDangerous: command === "isolate" || !ruleOf(command)?.reversible,
        targetPath: incidentId === null ? null : incidentPath,
      };
    }
    case "contain":
      return containmentSpecView(spec.options);
    case "scan":
      return scanSpecView(spec.options);
    default:
      return deviceSpecView(spec);
  }
}

interface Props {
  spec: OperationSpec;
  accounts: string[];
  /** More `Fact`s. */
  children?: ReactNode;
}

export function SpecFacts({ spec, accounts, children }: Props): ReactNode {
  return (
    <Facts>
      {viewOf(spec).facts}
      <AccountFact count={accounts.length}>
        <AccountList ids={accounts} />
      </AccountFact>
      {children}
    </Facts>
  );
}

/** In a dialog: what will be sent, set apart from what is typed. */
export function SpecPreview(props: Props): ReactNode {
  const { spec } = props;
  const steps = spec.kind === "contain" ? spec.options.steps : [spec];
  const accounts = spec.kind === "contain" ? [spec.options.incidentAccount] : props.accounts;
  return (
    <>
      <section aria-label="What will be sent" className="rounded-lg border bg-sunken px-3.5 py-3">
        <SpecFacts {...props} />
      </section>
      {steps.map(
        (step, index) =>
          step.kind === "action" && (
            <BlockWarning key={index} plan={step.options} accounts={accounts} />
          ),
      )}
    </>
  );
}

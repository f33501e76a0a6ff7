// All that the screens know of each kind of operation.
import type { ReactNode } from "react";
import { AccountFact } from "@/components/ui/account-fact";
import { AccountList } from "@/components/ui/account-list";
import { Fact, Facts } from "@/components/ui/facts";
import { Untrusted } from "@/components/ui/untrusted";
import { commandLabel } from "@/lib/model/actions/action";
import { ruleOf } from "@/lib/model/commands";
import { dispositionLabels, statusLabels } from "@/lib/model/incidents/incident";
import type { RecordKey } from "@/lib/model/lists/list";
import type { Deed } from "@/lib/model/operations/operation";
import { incidentPath } from "@/lib/model/record-paths";
import { BlockWarning } from "./block-warning";
import { CommandEffect } from "./command-effect";
import { containmentDeedView } from "./containment-spec-view";
import { deviceDeedView } from "./device-spec-view";
import { ParameterFacts } from "./parameter-facts";
import { scanDeedView } from "./scan-spec-view";

export interface DeedView {
  /** What it does, and whether that can be undone. */
  effect: ReactNode;
  /** Exactly what is sent, as `Fact`s. */
  facts: ReactNode;
  isDangerous: boolean;
  /** The page of one of its targets, if that has one. */
  targetPath: ((target: RecordKey) => string) | null;
}

export function viewOf(deed: Deed): DeedView {
  switch (deed.kind) {
    case "setStatus": {
      const { status, disposition } = deed.options;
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
          <Untrusted>{deed.options.assignee ?? "Nobody"}</Untrusted>
        </Fact>
      );
      return { effect: null, facts, isDangerous: false, targetPath: incidentPath };
    }
    case "action": {
      const { command, parameters, entityName, entityId, incidentId } = deed.options;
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
      return containmentDeedView(deed.options);
    case "scan":
      return scanDeedView(deed.options);
    default:
      return deviceDeedView(deed);
  }
}

interface Props {
  deed: Deed;
  accounts: string[];
  /** More `Fact`s. */
  children?: ReactNode;
}

export function DeedFacts({ deed, accounts, children }: Props): ReactNode {
  return (
    <Facts>
      {viewOf(deed).facts}
      <AccountFact count={accounts.length}>
        <AccountList ids={accounts} />
      </AccountFact>
      {children}
    </Facts>
  );
}

/** In a dialog: what will be sent, set apart from what is typed. */
export function DeedPreview(props: Props): ReactNode {
  const { deed } = props;
  const steps = deed.kind === "contain" ? deed.options.steps : [deed];
  const accounts = deed.kind === "contain" ? [deed.options.incidentAccount] : props.accounts;
  return (
    <>
      <section aria-label="What will be sent" className="rounded-lg border bg-sunken px-3.5 py-3">
        <DeedFacts {...props} />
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

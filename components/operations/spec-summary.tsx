// All that the screens know of each kind of operation.
import type { ReactNode } from "react";
import { AccountFact } from "@/components/ui/account-fact";
import { AccountList } from "@/components/ui/account-list";
import { Fact, Facts } from "@/components/ui/facts";
import { LongText } from "@/components/ui/long-text";
import { TextLink } from "@/components/ui/text-link";
import { Time } from "@/components/ui/time";
import { Untrusted } from "@/components/ui/untrusted";
import { commandLabel } from "@/lib/model/actions/action";
import { ruleOf } from "@/lib/model/commands";
import { dispositionLabels, statusLabels } from "@/lib/model/incidents/incident";
import type { OperationSpec, OptionsOf } from "@/lib/model/operations/operation";
import { casePath, devicePath, incidentPath } from "@/lib/model/record-paths";
import { scanScopeLabels } from "@/lib/model/tasks/scan";
import { counted } from "@/lib/model/text/words";
import { AccountContacts } from "./account-contacts";
import { BlockWarning, BlockWarnings } from "./block-warning";
import { CommandEffect } from "./command-effect";
import { interruptsWork } from "./device-impact";
import { deviceEffects, deviceSpecView } from "./device-spec-view";
import { ParameterFacts } from "./parameter-facts";
import { minutesInWords, scanExclusionLabels, scanExclusions } from "./scan-draft";
import type { SpecView } from "./spec-view";

export const BLOCK_EFFECT =
  "The accounts’ appliances drop all traffic with these addresses, until each is unblocked.";

function containmentSpecView(options: OptionsOf<"contain">): SpecView {
  const { incidentAccount: account, incidentId: id, incidentSummary, hashes, steps } = options;
  const { moreIncidents = 0 } = options;
  const commands = new Set(
    steps.flatMap((step) => (step.kind === "action" ? step.options.command : [])),
  );
  const effect = (
    <>
      {steps.some(({ kind }) => kind === "isolate") && <p>{deviceEffects.isolate}</p>}
      {[...commands].map((command) => (
        <CommandEffect key={command} command={command} />
      ))}
    </>
  );
  const facts = (
    <>
      <Fact label={options.case ? "Case" : "Incident"}>
        <TextLink
          href={
            options.case
              ? casePath({ account, id: options.case.id })
              : incidentPath({ account, id })
          }
        >
          <Untrusted>{options.case?.title ?? incidentSummary}</Untrusted>
        </TextLink>
      </Fact>
      {moreIncidents > 0 && (
        <Fact label="Also for">{counted(moreIncidents, "other incident")} that a rule matched</Fact>
      )}
      {hashes.length > 0 && (
        <Fact label="Widened by hash">
          <span className="min-w-0 font-mono text-small/5">
            <LongText>{hashes.join("\n")}</LongText>
          </span>
        </Fact>
      )}
    </>
  );
  const isDangerous = steps.some(({ kind }) => kind !== "scan");
  return { effect, facts, isDangerous, targetPath: null };
}

function scanSpecView(options: OptionsOf<"scan">): SpecView {
  const { name, description, scope, items, windowMinutes, notAfter } = options;
  const exclusions = scanExclusions.filter((list) => options[list].length > 0);
  const facts = (
    <>
      <Fact label="Task name">
        <Untrusted>{name}</Untrusted>
      </Fact>
      {description && (
        <Fact label="Description">
          <LongText>{description}</LongText>
        </Fact>
      )}
      <Fact label="Scans">
        <LongText>{items.join("\n") || scanScopeLabels[scope]}</LongText>
      </Fact>
      <Fact label="Hacking tools">{options.detectHackingTools ? "Looked for" : "Ignored"}</Fact>
      <Fact label="Suspicious files">
        {options.detectSuspiciousFiles ? "Looked for" : "Ignored"}
      </Fact>
      <Fact label="Compressed files">{options.scanCompressedFiles ? "Scanned" : "Skipped"}</Fact>
      {exclusions.length === 0 && <Fact label="Exclusions">None</Fact>}
      {exclusions.map((list) => (
        <Fact key={list} label={scanExclusionLabels[list]}>
          <LongText>{options[list].join("\n")}</LongText>
        </Fact>
      ))}
      <Fact label="If offline">
        <span>
          Waits up to {minutesInWords(windowMinutes)}
          {notAfter && (
            <>
              , and not past the next run, <Time value={notAfter} as="exact" />
            </>
          )}
        </span>
      </Fact>
    </>
  );
  return { effect: null, facts, isDangerous: false, targetPath: devicePath };
}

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
    case "block": {
      const { addresses } = spec.options;
      const facts = (
        <Fact label={counted(addresses.length, "address", "addresses")}>
          <span className="min-w-0 font-mono text-small/5">
            <LongText isList>{addresses.join(", ")}</LongText>
          </span>
        </Fact>
      );
      return { effect: BLOCK_EFFECT, facts, isDangerous: false, targetPath: null };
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
      {spec.kind === "block" && <BlockWarnings {...spec.options} accounts={accounts} />}
      {interruptsWork(spec) && <AccountContacts accounts={props.accounts} />}
    </>
  );
}

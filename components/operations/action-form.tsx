import { useRef, useState, type ReactNode } from "react";
import { SelectField, TextField } from "@/components/ui/labelled-field";
import { useMe } from "@/lib/client/me";
import { commandLabel } from "@/lib/model/action";
import { commandsFor, draftAction } from "@/lib/model/action-draft";
import { ruleOf } from "@/lib/model/commands";
import { reveal } from "@/lib/model/hidden-characters";
import type { IncidentDetail } from "@/lib/model/incident";
import type { Deed } from "@/lib/model/operation";
import { deedTitle } from "@/lib/model/operation-titles";
import { problem } from "@/lib/model/problem";
import { counted, humanize } from "@/lib/model/words";
import { ApprovalNotice } from "./approval-notice";
import { CommandEffect } from "./command-effect";
import { ConfirmDialog } from "./confirm-dialog";
import { DeedPreview, viewOf } from "./deed-summary";
import { useAccountChoice } from "./use-account-choice";
import { useRequestAction } from "./use-request-action";

export interface ActionPlace {
  /** If not given, the person chooses one or more. */
  account: string | undefined;
  /** If not given, the action is on the whole account. */
  incident?: IncidentDetail;
}

/** Composes any command that Parapet knows, and shows it as it will be sent. */
export function ActionForm({
  place,
  onClose,
}: {
  place: ActionPlace;
  onClose: () => void;
}): ReactNode {
  const { incident } = place;
  const { accounts } = useMe();
  const onlyAccount = accounts.length === 1 ? accounts[0]?.id : undefined;
  const account = place.account ?? onlyAccount;
  const choice = useAccountChoice("Accounts", accounts, account === undefined ? [] : [account]);
  const chosen = incident ? [incident.account] : choice.chosen;
  const [command, setCommand] = useState("blockAddress");
  const [chosenEntity, setChosenEntity] = useState("");
  const [typed, setTyped] = useState<Record<string, string>>({});
  const [wasTried, setTried] = useState(false);
  const fields = useRef<HTMLDivElement>(null);
  const request = useRequestAction();

  const rule = ruleOf(command);
  const names = Object.keys(rule?.parameters.shape ?? {});
  const entities = incident?.entities.filter(({ type }) => type === rule?.on) ?? [];
  const entityId = (entities.find(({ id }) => id === chosenEntity) ?? entities[0])?.id;
  const parameters = Object.fromEntries(names.map((name) => [name, typed[name] || undefined]));
  const { plan, fault } = draftAction({ command, entityId, parameters }, incident);
  const deed: Deed | undefined = plan && { kind: "action", options: plan };

  async function confirm(reason: string): Promise<boolean> {
    setTried(true);
    if (plan && choice.obstacle) throw problem(400, choice.obstacle);
    if (plan) return request(chosen, plan, reason);
    fields.current?.querySelector<HTMLElement>(`[name="${fault.name}"]`)?.focus();
    return false;
  }

  return (
    <ConfirmDialog
      title={incident ? "New action on this incident" : "New action on an account"}
      deed={`${deed ? deedTitle(deed, 1) : commandLabel(command)}${chosen.length > 1 ? ` in ${counted(chosen.length, "account")}` : ""}`}
      isDangerous={deed ? viewOf(deed).isDangerous : !rule?.reversible}
      noteLabel="Reason"
      onConfirm={confirm}
      onClose={onClose}
    >
      <div className="grid gap-3 sm:grid-cols-2">
        <SelectField
          label="Command"
          choices={commandsFor(incident).map((value) => ({ value, label: commandLabel(value) }))}
          value={command}
          onChange={(value) => {
            setCommand(value);
            setTried(false);
          }}
        />
        {entityId !== undefined && (
          <SelectField
            label={rule?.on === "endpoint" ? "Endpoint" : "Appliance"}
            choices={entities.map(({ id, name }) => ({ value: id, label: reveal(name ?? id) }))}
            value={entityId}
            onChange={setChosenEntity}
          />
        )}
      </div>
      <CommandEffect command={command} />
      <div ref={fields} className="grid gap-3 empty:hidden sm:has-[>:nth-child(2)]:grid-cols-2">
        {names.map((name) => (
          <TextField
            key={name}
            name={name}
            label={humanize(name)}
            spellCheck={false}
            autoCapitalize="off"
            className="font-mono"
            value={typed[name] ?? ""}
            fault={wasTried && fault?.name === name ? fault.sentence : undefined}
            onChange={(text) => setTyped({ ...typed, [name]: text })}
          />
        ))}
      </div>
      {!incident && accounts.length > 1 && choice.field}
      {deed && chosen.length > 0 && (
        <>
          <DeedPreview deed={deed} accounts={chosen} />
          <ApprovalNotice deed={deed} />
        </>
      )}
    </ConfirmDialog>
  );
}

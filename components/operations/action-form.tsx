import type { ReactNode } from "react";
import { z } from "zod";
import { FormDialog } from "@/components/ui/form-dialog";
import { SelectField, TextField } from "@/components/ui/labelled-field";
import { useForm } from "@/components/ui/use-form";
import { useMe } from "@/lib/client/me";
import { commandLabel } from "@/lib/model/actions/action";
import { ruleOf } from "@/lib/model/commands";
import { entityLabel, type Entity, type IncidentDetail } from "@/lib/model/incidents/incident";
import { limits } from "@/lib/model/limits";
import type { OperationSpec } from "@/lib/model/operations/operation";
import { specTitle } from "@/lib/model/operations/operation-titles";
import { invalid, problem } from "@/lib/model/problem";
import { reveal } from "@/lib/model/text/hidden-characters";
import { typedText } from "@/lib/model/text/typed-text";
import { counted, humanize } from "@/lib/model/text/words";
import { commandsFor, draftAction } from "./action-draft";
import { ApprovalNotice } from "./approval-notice";
import { CommandEffect } from "./command-effect";
import { SpecPreview, viewOf } from "./spec-summary";
import { useAccountChoice } from "./use-account-choice";
import { useRequestAction } from "./use-request-action";

export interface ActionPlace {
  /** If not given, the person chooses one or more. */
  account: string | undefined;
  /** If not given, the action is on the whole account. */
  incident?: IncidentDetail;
}

const defaultValues: {
  command: string;
  chosenEntity: string;
  typed: Record<string, string>;
  reason: string;
} = { command: "blockAddress", chosenEntity: "", typed: {}, reason: "" };

/** An appliance may be a firewall or an access point, which its name need not say. */
function entityChoice(entity: Entity): string {
  const name = entity.name ?? entity.id;
  return reveal(entity.type === "endpoint" ? name : `${name} (${entityLabel(entity)})`);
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
  const { accounts, unsupportedCommands } = useMe();
  const onlyAccount = accounts.length === 1 ? accounts[0]?.id : undefined;
  const account = place.account ?? onlyAccount;
  const choice = useAccountChoice("Accounts", accounts, account === undefined ? [] : [account]);
  const chosen = incident ? [incident.account] : choice.chosen;
  const request = useRequestAction();
  const form = useForm({
    schema: z.object({ reason: typedText }),
    defaultValues,
    onSubmit: confirm,
  });
  const { command, chosenEntity, typed } = form.values;

  const isSupported = (name: string): boolean =>
    chosen.length > 0
      ? chosen.every((id) => !unsupportedCommands[id]?.includes(name))
      : accounts.some(({ id }) => !unsupportedCommands[id]?.includes(name));
  // One that was picked before its account stays in the list, and the server says why it cannot go.
  const commands = commandsFor(incident).filter((name) => name === command || isSupported(name));
  const rule = ruleOf(command);
  const names = Object.keys(rule?.parameters.shape ?? {});
  const entities = incident?.entities.filter(({ type }) => type === rule?.on) ?? [];
  const entityId = (entities.find(({ id }) => id === chosenEntity) ?? entities[0])?.id;
  const parameters = Object.fromEntries(names.map((name) => [name, typed[name] || undefined]));
  const { plan, fieldError } = draftAction({ command, entityId, parameters }, incident);
  const spec: OperationSpec | undefined = plan && { kind: "action", options: plan };

  async function confirm({ reason }: { reason: string }): Promise<void> {
    if (fieldError) throw invalid(fieldError.name, fieldError.reason);
    if (choice.disabledReason) throw problem(400, choice.disabledReason);
    if (await request(chosen, plan, reason)) onClose();
  }

  return (
    <FormDialog
      form={form}
      title={incident ? "New action on this incident" : "New action on an account"}
      submitLabel={`${spec ? specTitle(spec, 1) : commandLabel(command)}${chosen.length > 1 ? ` in ${counted(chosen.length, "account")}` : ""}`}
      isDangerous={spec ? viewOf(spec).isDangerous : !rule?.reversible}
      cancelLabel="Back"
      onClose={onClose}
    >
      <div className="grid gap-3 sm:grid-cols-2">
        <SelectField
          label="Command"
          choices={commands.map((value) => ({ value, label: commandLabel(value) }))}
          {...form.field("command")}
        />
        {entityId !== undefined && (
          <SelectField
            label={rule?.on === "endpoint" ? "Endpoint" : "Appliance"}
            choices={entities.map((entity) => ({ value: entity.id, label: entityChoice(entity) }))}
            value={entityId}
            onChange={form.field("chosenEntity").onChange}
          />
        )}
      </div>
      <CommandEffect command={command} />
      <div className="grid gap-3 empty:hidden sm:has-[>:nth-child(2)]:grid-cols-2">
        {names.map((name) => (
          <TextField
            key={name}
            label={humanize(name)}
            spellCheck={false}
            autoCapitalize="off"
            className="font-mono"
            value={typed[name] ?? ""}
            fieldError={form.error(name, humanize(name))}
            onChange={(text) => form.setValues({ typed: { ...typed, [name]: text } })}
          />
        ))}
      </div>
      {!incident && accounts.length > 1 && choice.field}
      {spec && chosen.length > 0 && (
        <>
          <SpecPreview spec={spec} accounts={chosen} />
          <ApprovalNotice spec={spec} />
        </>
      )}
      <TextField label="Reason" maxLength={limits.commentCharacters} {...form.field("reason")} />
    </FormDialog>
  );
}

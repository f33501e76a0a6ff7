import type { ReactNode } from "react";
import { toast } from "sonner";
import { CasePicker } from "@/components/incidents/case-forms";
import { FormDialog } from "@/components/ui/form-dialog";
import { TextField } from "@/components/ui/labelled-field";
import { RecordPicker } from "@/components/ui/record-picker";
import { SeverityBadge } from "@/components/ui/severity-badge";
import { useForm } from "@/components/ui/use-form";
import { addCaseIncidents, mergeCase, updateCase } from "@/lib/api/cases/cases";
import { listIncidents } from "@/lib/api/incidents";
import type { CaseDetail } from "@/lib/model/cases/case";
import { openIncidentsQuery } from "@/lib/model/incidents/incident-list";
import { counted } from "@/lib/model/text/words";
import { useCaseWrite } from "./use-case";

interface Props {
  detail: CaseDetail;
  onClose: () => void;
}

const texts = {
  title: {
    heading: "Rename case",
    label: "Title",
    hint: "The customer reads it in their report. Leave it empty, and it follows the worst incident again.",
    submitLabel: "Rename",
  },
  ticket: {
    heading: "Ticket of case",
    label: "Ticket reference",
    hint: "Its number in your ticket system. Later mail about the case has it in the subject.",
    submitLabel: "Save",
  },
};

export function TextDialog({ of, detail, onClose }: Props & { of: keyof typeof texts }): ReactNode {
  const params = { account: detail.account, id: detail.id };
  const { send } = useCaseWrite(updateCase, params, of);
  const { heading, label, hint, submitLabel } = texts[of];
  const form = useForm({
    schema: updateCase.body,
    defaultValues: { title: detail.title, ticket: detail.ticket ?? "" },
    toInput: (values) => ({ [of]: values[of].trim() || null }),
    async onSubmit(body) {
      if (await send({ params, body })) onClose();
    },
  });
  return (
    <FormDialog
      form={form}
      size="medium"
      title={`${heading} ${detail.number}`}
      submitLabel={submitLabel}
      disabledReason={!form.isDirty && "Nothing is changed yet."}
      onClose={onClose}
    >
      <TextField autoFocus label={label} hint={hint} {...form.field(of, `The ${of}`)} />
    </FormDialog>
  );
}

export function MergeDialog({ detail, onClose }: Props): ReactNode {
  const params = { account: detail.account, id: detail.id };
  const { send } = useCaseWrite(mergeCase, params, "merge");
  const form = useForm({
    schema: mergeCase.body,
    defaultValues: { case: "" },
    async onSubmit(body) {
      const merged = await send({ params, body });
      if (!merged) return;
      toast(`Merged into case ${merged.number}`);
      onClose();
    },
  });
  const other = form.values.case;
  return (
    <FormDialog
      form={{ ...form, isDirty: false }}
      title={`Merge case ${detail.number} with another`}
      description="The older number stays, and the other leads to it. A merge cannot be undone."
      submitLabel={other ? `Merge cases ${detail.number} and ${other}` : "Merge"}
      disabledReason={other === "" && "Choose a case first."}
      onClose={onClose}
    >
      <CasePicker
        account={detail.account}
        except={detail.id}
        chosen={other}
        onChoose={(id) => form.setValues({ case: id })}
      />
    </FormDialog>
  );
}

export function AddIncidentsDialog({ detail, onClose }: Props): ReactNode {
  const params = { account: detail.account, id: detail.id };
  const { send } = useCaseWrite(addCaseIncidents, params, "add");
  const form = useForm({
    schema: addCaseIncidents.body,
    defaultValues: { incidents: new Array<string>() },
    async onSubmit(body) {
      if (!(await send({ params, body }))) return;
      toast(`Added ${counted(body.incidents.length, "incident")} to case ${detail.number}`);
      onClose();
    },
  });
  const { incidents } = form.values;
  return (
    <FormDialog
      form={form}
      title={`Add incidents to case ${detail.number}`}
      submitLabel={incidents.length > 0 ? `Add ${counted(incidents.length, "incident")}` : "Add"}
      disabledReason={incidents.length === 0 && "Choose an incident first."}
      onClose={onClose}
    >
      <RecordPicker
        multiple
        route={listIncidents}
        view={{
          account: detail.account,
          within: `${openIncidentsQuery} case:none`,
          sort: "-threatScore",
        }}
        absence="This account has no open incident outside a case."
        lineOf={(incident) => ({
          badge: <SeverityBadge incident={incident} />,
          title: incident.summary,
          note: incident.hosts.join(", "),
          time: incident.timestamp,
        })}
        chosen={incidents}
        onChange={(ids) => form.setValues({ incidents: ids })}
      />
    </FormDialog>
  );
}

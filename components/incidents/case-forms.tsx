import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { toast } from "sonner";
import { DialogForm } from "@/components/ui/form-dialog";
import { TextField } from "@/components/ui/labelled-field";
import { RecordPicker } from "@/components/ui/record-picker";
import { SeverityBadge } from "@/components/ui/severity-badge";
import { useForm } from "@/components/ui/use-form";
import { addCaseIncidents, createCase } from "@/lib/api/cases/cases";
import { listCases } from "@/lib/api/cases/case-list";
import { useAccount, withAccount } from "@/lib/client/use-account";
import { useApiMutation } from "@/lib/client/use-api-mutation";
import { openCasesQuery } from "@/lib/model/lists/counted-queries";
import { casePath } from "@/lib/model/record-paths";
import { counted } from "@/lib/model/text/words";

interface PickerProps {
  account: string;
  except?: string;
  /** A case's id, or empty. */
  chosen: string;
  onChoose: (id: string) => void;
}

export function CasePicker({ account, except, chosen, onChoose }: PickerProps): ReactNode {
  return (
    <RecordPicker
      route={listCases}
      view={{
        account,
        within: except ? `${openCasesQuery} -id:${except}` : openCasesQuery,
        sort: "-lastAt",
      }}
      absence={`This account has no ${except ? "other " : ""}open case.`}
      lineOf={(one) => ({
        badge: <SeverityBadge incident={one} />,
        title: `Case ${one.number}: ${one.title}`,
        note: counted(one.incidentCount, "incident"),
        time: one.lastAt,
      })}
      chosen={[chosen]}
      onChange={([id = ""]) => onChoose(id)}
    />
  );
}

interface CaseFormProps {
  account: string;
  incidents: string[];
  onDone: () => void;
}

export function MakeCaseForm({ account, incidents, onDone }: CaseFormProps): ReactNode {
  const router = useRouter();
  const accountInForce = useAccount();
  const { send } = useApiMutation(createCase, { subject: "new case", purpose: "make" });
  const form = useForm({
    schema: createCase.body,
    defaultValues: { title: "" },
    toInput: ({ title }) => ({ incidents, title: title.trim() || undefined }),
    async onSubmit(body) {
      const made = await send({ params: { account }, body });
      if (!made) return;
      onDone();
      router.push(withAccount(casePath(made), accountInForce));
    },
  });
  return (
    <DialogForm form={form} submitLabel={`Make a case of ${counted(incidents.length, "incident")}`}>
      <TextField
        autoFocus
        label="Title (optional)"
        hint="Without one, the title follows the worst incident and the devices."
        {...form.field("title", "The title")}
      />
    </DialogForm>
  );
}

export function AddToCaseForm({ account, incidents, onDone }: CaseFormProps): ReactNode {
  const router = useRouter();
  const accountInForce = useAccount();
  const { send } = useApiMutation(addCaseIncidents, { subject: "selection", purpose: "add" });
  const these = counted(incidents.length, "incident");
  const form = useForm({
    schema: addCaseIncidents.body,
    defaultValues: { id: "" },
    toInput: () => ({ incidents }),
    async onSubmit(body): Promise<void> {
      const grown = await send({ params: { account, id: form.values.id }, body });
      if (!grown) return;
      const open = (): void => router.push(withAccount(casePath(grown), accountInForce));
      toast(`Added ${these} to case ${grown.number}`, { action: { label: "Open", onClick: open } });
      onDone();
    },
  });
  const { id } = form.values;
  return (
    <DialogForm
      form={{ ...form, isDirty: false }}
      submitLabel={id ? `Add ${these} to case ${id}` : `Add ${these}`}
      disabledReason={id === "" && "Choose a case first."}
    >
      <CasePicker account={account} chosen={id} onChoose={(id) => form.setValues({ id })} />
    </DialogForm>
  );
}

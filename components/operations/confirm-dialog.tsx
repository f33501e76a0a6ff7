import type { ReactNode } from "react";
import { z } from "zod";
import { FormDialog } from "@/components/ui/form-dialog";
import { TextField } from "@/components/ui/labelled-field";
import { useForm } from "@/components/ui/use-form";
import { limits } from "@/lib/model/limits";
import { reveal } from "@/lib/model/text/hidden-characters";
import { typedText } from "@/lib/model/text/typed-text";

interface Props {
  title: string;
  /** The button's label, which says what will be done. */
  submitLabel: string;
  isDangerous?: boolean;
  /** Asks for a reason or a note, under this label. */
  noteLabel?: string;
  /** Returns whether the dialog can close. What it throws is shown, and nothing typed is lost. */
  onConfirm: (note: string) => Promise<boolean>;
  onClose: () => void;
  children: ReactNode;
}

/** The last step before anything disruptive is requested or decided. */
export function ConfirmDialog({
  title,
  submitLabel,
  isDangerous,
  noteLabel,
  onConfirm,
  onClose,
  children,
}: Props): ReactNode {
  const form = useForm({
    schema: z.object({ note: typedText }),
    defaultValues: { note: "" },
    onSubmit: async ({ note }) => (await onConfirm(note)) && onClose(),
  });
  return (
    <FormDialog
      form={form}
      title={reveal(title)}
      submitLabel={submitLabel}
      isDangerous={isDangerous}
      cancelLabel="Back"
      onClose={onClose}
    >
      {children}
      {noteLabel && (
        <TextField label={noteLabel} maxLength={limits.commentCharacters} {...form.field("note")} />
      )}
    </FormDialog>
  );
}

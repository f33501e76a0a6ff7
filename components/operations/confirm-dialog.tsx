import { useMutation } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { ConfirmButtons, DialogFooter } from "@/components/ui/confirm-buttons";
import { Dialog } from "@/components/ui/dialog";
import { TextField } from "@/components/ui/labelled-field";
import { Notice } from "@/components/ui/notice";
import { Untrusted } from "@/components/ui/untrusted";
import { reveal } from "@/lib/model/hidden-characters";
import { limits } from "@/lib/model/limits";

interface Props {
  title: string;
  /** The words of the button, which say what will be done. */
  deed: string;
  isDangerous?: boolean;
  /** Asks for a reason or a note, under this label. */
  noteLabel?: string;
  /** Answers whether the dialog is done with. What it throws is shown, and nothing typed is lost. */
  onConfirm: (note: string) => Promise<boolean>;
  onClose: () => void;
  children: ReactNode;
}

/** The last step before anything disruptive is requested or decided. */
export function ConfirmDialog({
  title,
  deed,
  isDangerous,
  noteLabel,
  onConfirm,
  onClose,
  children,
}: Props): ReactNode {
  const [note, setNote] = useState("");
  const { mutate, isPending, error } = useMutation({
    mutationFn: onConfirm,
    onSuccess: (isDone) => {
      if (isDone) onClose();
    },
  });
  // Closed now, it could not show a refusal.
  const close = (): void => {
    if (!isPending) onClose();
  };
  return (
    <Dialog title={reveal(title)} onClose={close}>
      <form
        className="flex min-h-0 flex-col gap-3"
        onSubmit={(event) => {
          event.preventDefault();
          mutate(note);
        }}
      >
        <div className="-m-1 space-y-3 overflow-y-auto p-1">
          {children}
          {noteLabel && (
            <TextField
              label={noteLabel}
              value={note}
              maxLength={limits.commentCharacters}
              onChange={setNote}
            />
          )}
        </div>
        {error && (
          <Notice tone="danger">
            <Untrusted>{error.message}</Untrusted>
          </Notice>
        )}
        <DialogFooter>
          <ConfirmButtons
            deed={deed}
            isDangerous={isDangerous}
            isBusy={isPending}
            cancelLabel="Back"
            onCancel={close}
          />
        </DialogFooter>
      </form>
    </Dialog>
  );
}

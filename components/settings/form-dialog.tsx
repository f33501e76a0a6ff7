import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { focusFault } from "@/components/ui/focus-fault";
import { Notice } from "@/components/ui/notice";
import { faultsOfRefusal, type Faults } from "@/lib/model/field-faults";

interface Props {
  title: string;
  /** The words of the button. */
  deed: string;
  isDisruptive?: boolean;
  /** The inputs whose faults `children` shows. Any other refusal is shown under the form. */
  fields?: string[];
  onSubmit: () => Promise<unknown>;
  onClose: () => void;
  children: (faults: Faults) => ReactNode;
}

/** A short form that stays open, with what was typed, if Parapet refuses it. */
export function FormDialog(props: Props): ReactNode {
  const { title, deed, isDisruptive, fields = [], onSubmit, onClose, children } = props;
  const { mutate, error, isPending } = useMutation({ mutationFn: onSubmit });
  const faults = faultsOfRefusal(error);
  const busy = isPending && "Waiting for Parapet's answer.";
  return (
    <Dialog size="medium" title={title} onClose={() => isPending || onClose()}>
      <form
        noValidate
        method="post"
        className="-m-1 space-y-3 overflow-y-auto p-1"
        onSubmit={(event) => {
          event.preventDefault();
          const form = event.currentTarget;
          if (!isPending) mutate(undefined, { onError: () => focusFault(form) });
        }}
      >
        {children(faults)}
        {error && !fields.some((field) => field in faults) && (
          <Notice tone="danger">{error.message}</Notice>
        )}
        <div className="flex justify-end gap-2 pt-1">
          <Button unavailable={busy} onClick={onClose}>
            Cancel
          </Button>
          <Button type="submit" variant={isDisruptive ? "danger" : "primary"} unavailable={busy}>
            {deed}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}

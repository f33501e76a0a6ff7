import type { ComponentProps, ReactNode, Ref } from "react";
import { Button } from "./button";
import { CancelButton, Dialog, whileSending } from "./dialog";
import { Form } from "./form";
import { Untrusted } from "./untrusted";
import type { FormState } from "./use-submit";

interface FormProps {
  form: FormState;
  /** The button's label, which says what will be done. */
  submitLabel: string;
  submitRef?: Ref<HTMLButtonElement>;
  isDangerous?: boolean;
  /** Why it cannot be submitted yet. */
  disabledReason?: string | false;
  cancelLabel?: string;
  /** What stays in sight above the buttons, however far the fields scroll. */
  footer?: ReactNode;
  besideButtons?: ReactNode;
  children: ReactNode;
}

/** The content of a `FormDialog`, for a dialog that shows something else first. */
export function DialogForm(props: FormProps): ReactNode {
  const { form, submitLabel, submitRef, isDangerous, disabledReason, cancelLabel } = props;
  const footer = (
    <div className="space-y-3 border-t pt-3">
      {props.footer}
      <div className="flex flex-wrap items-center justify-end gap-2">
        {props.besideButtons}
        <div className="flex min-w-0 items-end gap-2">
          <CancelButton>{cancelLabel}</CancelButton>
          <Button
            ref={submitRef}
            type="submit"
            variant={isDangerous ? "danger" : "primary"}
            unavailable={form.isBusy ? whileSending : disabledReason}
            className="h-auto! min-h-7.5 min-w-0 shrink! py-1 whitespace-normal!"
            // The second half of the double click that opened the dialog must not confirm it.
            onClick={(event) => event.detail > 1 && event.preventDefault()}
          >
            <span className="line-clamp-2 wrap-anywhere">
              <Untrusted>{submitLabel}</Untrusted>
            </span>
          </Button>
        </div>
      </div>
    </div>
  );
  return (
    <Form form={form} className="flex min-h-0 flex-col gap-3" footer={footer}>
      <div className="-m-1 scroll-py-3 space-y-3 overflow-y-auto p-1">{props.children}</div>
    </Form>
  );
}

interface Props extends FormProps, Pick<ComponentProps<typeof Dialog>, "title" | "size"> {
  /** A line under the title. */
  description?: string;
  onClose: () => void;
}

/** Asks before it discards what was typed, and cannot be closed while it sends. */
export function FormDialog({ title, description, size, onClose, ...form }: Props): ReactNode {
  return (
    <Dialog title={title} size={size} onClose={onClose}>
      {description && <p className="-mt-2.5 text-muted">{description}</p>}
      <DialogForm {...form} />
    </Dialog>
  );
}

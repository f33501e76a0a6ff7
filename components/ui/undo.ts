import type { ReactNode } from "react";
import { toast, type ExternalToast } from "sonner";
import { SECOND } from "@/lib/model/time/time";

/** What can still be undone, oldest first, by the id of the toast that offers it. */
const offers = new Map<string | number, () => void>();

function take(id: string | number): void {
  const undo = offers.get(id);
  offers.delete(id);
  toast.dismiss(id);
  undo?.();
}

/** Says what was done, and offers Undo for as long as the toast shows. */
export function offerUndo(
  done: ReactNode,
  description: ReactNode,
  undo: () => void,
  options: Pick<ExternalToast, "id" | "duration"> = {},
): void {
  const id = toast(done, {
    description,
    duration: 10 * SECOND,
    ...options,
    action: { label: "Undo", onClick: () => take(id) },
    onAutoClose: () => offers.delete(id),
    onDismiss: () => offers.delete(id),
  });
  offers.set(id, undo);
}

export function undoLatest(): void {
  const latest = [...offers.keys()].at(-1);
  if (latest !== undefined) take(latest);
}

import { notifyManager, useMutation } from "@tanstack/react-query";
import { useState } from "react";

interface SavedAtOnce<Value, Change> {
  /** The saved value, with the unsaved changes applied. */
  shown: Value;
  save: (change: Change) => void;
  error: Error | null;
}

/**
 * Optimistic updates for a control with no Save button: a change shows on click, and reverts if
 * `store` fails. The mutation's own state comes too late for this, after React has reset the
 * control. Changes to one `subject` are stored in order.
 */
export function useOptimisticSave<Value extends object, Change extends object = Partial<Value>>(
  subject: string,
  saved: Value,
  store: (change: Change) => Promise<void>,
  onError?: (error: Error) => void,
): SavedAtOnce<Value, Change> {
  const [unsaved, setUnsaved] = useState<readonly Change[]>([]);
  const { mutate, error } = useMutation({
    scope: { id: subject },
    mutationFn: store,
    onError: (failure) => onError?.(failure),
    // Scheduled in the query client's queue, so that the saved value renders before the optimistic
    // one is dropped.
    onSettled: (_result, _error, change) =>
      notifyManager.schedule(() => setUnsaved((all) => all.filter((one) => one !== change))),
  });
  function save(change: Change): void {
    setUnsaved((all) => [...all, change]);
    mutate(change);
  }
  return { shown: unsaved.reduce<Value>((all, one) => ({ ...all, ...one }), saved), save, error };
}

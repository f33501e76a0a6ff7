import { notifyManager, useMutation } from "@tanstack/react-query";
import { useState } from "react";

interface SavedAtOnce<Value, Change> {
  /** The saved value, with every change that is still on its way. */
  shown: Value;
  save: (change: Change) => void;
  error: Error | null;
}

/**
 * For a control with no Save button: it shows a change from the click on, and goes back if `store`
 * fails. A mutation's own state arrives after the click, by when React has undone the change.
 * Changes to one `subject` are stored in order.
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
    // In the queries' own queue, so that the saved value is on the page before this one leaves it.
    onSettled: (_result, _error, change) =>
      notifyManager.schedule(() => setUnsaved((all) => all.filter((one) => one !== change))),
  });
  function save(change: Change): void {
    setUnsaved((all) => [...all, change]);
    mutate(change);
  }
  return { shown: unsaved.reduce<Value>((all, one) => ({ ...all, ...one }), saved), save, error };
}

import { useRef, type FocusEvent } from "react";

interface FocusReturn {
  /** The field's `onFocus`. */
  remember: (event: FocusEvent) => void;
  /** Leaves the field for wherever the focus came from. */
  giveBack: (field: HTMLElement) => void;
}

export function useFocusReturn(): FocusReturn {
  const previous = useRef<EventTarget | null>(null);
  return {
    remember: (event) => {
      previous.current = event.relatedTarget;
    },
    giveBack: (field) => {
      field.blur();
      if (previous.current instanceof HTMLElement) previous.current.focus({ preventScroll: true });
    },
  };
}

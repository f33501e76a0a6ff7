import { useState, type ReactNode, type Ref } from "react";
import { formatCount } from "@/lib/model/text/words";

/** More targets than this, and the person types their count. */
export const mostWithoutTyping = 25;

interface CountConfirmation {
  /** Null if nothing need be typed. */
  field: ReactNode;
  /** Why the form cannot be submitted yet. */
  disabledReason: string | false;
}

interface Options {
  isNeeded: boolean;
  ref?: Ref<HTMLInputElement>;
}

export function useCountConfirmation(count: number, { isNeeded, ref }: Options): CountConfirmation {
  const [typed, setTyped] = useState("");
  if (!isNeeded) return { field: null, disabledReason: false };
  const shown = formatCount(count);
  return {
    disabledReason: ![shown, String(count)].includes(typed.trim()) && `Type ${shown} to confirm.`,
    field: (
      <label className="mr-auto flex items-center gap-2">
        <span>
          Type <strong className="font-semibold">{shown}</strong> to confirm
        </span>
        <input
          ref={ref}
          inputMode="numeric"
          autoComplete="off"
          className="h-7.5 w-18 field px-2.5"
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
        />
      </label>
    ),
  };
}

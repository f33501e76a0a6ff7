import { useId, type ReactNode } from "react";
import { KeyHint } from "@/components/ui/key-hint";
import type { Disposition } from "@/lib/model/incidents/incident";
import { dispositionChoices, onDispositionKey } from "./disposition-keys";

interface Props {
  chosen: Disposition | undefined;
  onChoose: (disposition: Disposition) => void;
  /** Called after a choice by keyboard, to move the focus on. */
  onKeyed: () => void;
}

export function DispositionField({ chosen, onChoose, onKeyed }: Props): ReactNode {
  const name = useId();
  const onKeyDown = onDispositionKey((value) => {
    onChoose(value);
    onKeyed();
  });
  return (
    <fieldset onKeyDown={onKeyDown}>
      <legend className="mb-1 font-semibold">Disposition</legend>
      <div className="grid grid-cols-2 gap-2 sm:grid-cols-4">
        {dispositionChoices.map(({ value, label, key }, index) => (
          <label
            key={value}
            className="flex h-8 cursor-pointer items-center gap-2 field px-2.5 has-checked:border-accent has-checked:bg-accent-soft"
          >
            <input
              type="radio"
              name={name}
              autoFocus={chosen ? value === chosen : index === 0}
              aria-keyshortcuts={key}
              className="accent-accent"
              checked={value === chosen}
              onChange={() => onChoose(value)}
            />
            <span className="flex-1">{label}</span>
            <KeyHint>{key}</KeyHint>
          </label>
        ))}
      </div>
    </fieldset>
  );
}

import type { KeyboardEvent } from "react";
import { disposition, dispositionLabels, type Disposition } from "@/lib/model/incidents/incident";

export const dispositionChoices = disposition.options.map((value, index) => ({
  value,
  label: dispositionLabels[value],
  key: String(index + 1),
}));

/** Handles the keys `1` to `4`. */
export function onDispositionKey(
  choose: (value: Disposition) => void,
): (event: KeyboardEvent) => void {
  return (event) => {
    const choice = dispositionChoices.find(({ key }) => key === event.key);
    if (!choice || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    choose(choice.value);
  };
}

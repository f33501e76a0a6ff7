import type { ReactNode } from "react";
import { Dialog } from "@/components/ui/dialog";
import { Key } from "@/components/ui/key-hint";

const groups = {
  Lists: [
    ["/", "Search; Esc returns to the rows"],
    ["j", "Next row"],
    ["k", "Previous row"],
    ["Enter", "Open the row"],
    ["x", "Select the row or group"],
    ["Shift X", "Select up to this row"],
    ["n", "Show new rows"],
    ["r", "Refresh"],
  ],
  Incidents: [
    ["a", "Assign to me"],
    ["c", "Comment"],
    ["Ctrl Enter", "Send the comment"],
    ["i", "Contain, after a review"],
    ["e", "Close, and go to the next"],
    ["1–4", "Choose the disposition"],
    ["z", "Undo"],
  ],
  Histogram: [
    ["← →", "Move"],
    ["Shift ← →", "Extend the period"],
    ["Enter", "Filter by the period"],
  ],
  Everywhere: [
    ["Ctrl K", "Find anything, or go to a page"],
    ["Esc", "Go back, or clear the selection"],
    ["?", "Show these keys"],
  ],
} as const;

export function KeysDialog({ onClose }: { onClose: () => void }): ReactNode {
  return (
    <Dialog title="Keys" onClose={onClose}>
      <div className="grid gap-x-10 gap-y-4 overflow-y-auto sm:grid-cols-2">
        {Object.entries(groups).map(([title, keys]) => (
          <section key={title}>
            <h3 className="mb-1 font-semibold">{title}</h3>
            <dl>
              {keys.map(([key, meaning]) => (
                <div key={key} className="flex justify-between py-1">
                  <dt className="text-muted">{meaning}</dt>
                  <dd>
                    <Key>{key}</Key>
                  </dd>
                </div>
              ))}
            </dl>
          </section>
        ))}
      </div>
    </Dialog>
  );
}

import { useState, type ReactNode } from "react";
import { useCan } from "@/lib/client/me";
import type { Absence } from "./accept-absence-form";
import { deferred } from "./deferred";
import { Dialog } from "./dialog";

const AcceptAbsenceForm = deferred(
  async () => (await import("./accept-absence-form")).AcceptAbsenceForm,
);

/** Lets an admin end the doubt over a pass that dropped most of a list. */
export function AcceptAbsence(props: Absence): ReactNode {
  const [isOpen, setOpen] = useState(false);
  if (!useCan("sync:accept")) return null;
  return (
    <>
      {" "}
      <button
        type="button"
        className="font-medium whitespace-nowrap underline underline-offset-2"
        onClick={() => setOpen(true)}
      >
        Accept the change…
      </button>
      {isOpen && (
        <Dialog title="Accept the change" size="medium" onClose={() => setOpen(false)}>
          <AcceptAbsenceForm {...props} onClose={() => setOpen(false)} />
        </Dialog>
      )}
    </>
  );
}

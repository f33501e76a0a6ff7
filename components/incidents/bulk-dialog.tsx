import { useState, type ReactNode } from "react";
import { deferred } from "@/components/ui/deferred";
import { Dialog } from "@/components/ui/dialog";
import type { Disposition } from "@/lib/model/incident";
import { deedTitle } from "@/lib/model/operation-titles";
import type { BulkChange } from "./bulk-form";
import { DispositionField } from "./disposition-field";

const BulkForm = deferred(
  async () => (await import("./bulk-form")).BulkForm,
  // Takes the key of a disposition that is pressed before the form has arrived.
  ({ deed, disposition, onChoose }) =>
    deed.kind === "setStatus" &&
    deed.options.status === "closed" && (
      <DispositionField chosen={disposition} onChoose={onChoose} />
    ),
);

export const preloadBulkDialog = BulkForm.preload;

interface Props extends BulkChange {
  onSent: () => void;
  onClose: () => void;
}

export function BulkDialog(props: Props): ReactNode {
  const [disposition, setDisposition] = useState<Disposition>();
  return (
    <Dialog title={`${deedTitle(props.deed, props.targets.length)}?`} onClose={props.onClose}>
      <BulkForm {...props} disposition={disposition} onChoose={setDisposition} />
    </Dialog>
  );
}

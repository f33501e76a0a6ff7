import type { ComponentProps, ReactNode } from "react";
import { deferred } from "@/components/ui/deferred";
import { Dialog } from "@/components/ui/dialog";

const SaveViewForm = deferred(async () => (await import("./save-view-form")).SaveViewForm);

export function SaveViewDialog(props: ComponentProps<typeof SaveViewForm>): ReactNode {
  return (
    <Dialog title="Save this view" size="medium" onClose={props.onClose}>
      <SaveViewForm {...props} />
    </Dialog>
  );
}

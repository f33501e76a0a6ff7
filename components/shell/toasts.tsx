import type { ReactNode } from "react";
import { Toaster } from "sonner";
import { buttonStyle } from "@/components/ui/button";

/** Clear of the comment box, and of the notices under a list. */
export function Toasts(): ReactNode {
  return (
    <Toaster
      expand
      // Under a dialog, whose buttons they would cover.
      className="z-30!"
      position="bottom-left"
      offset={{ left: 216, bottom: 80 }}
      mobileOffset={{ bottom: 104 }}
      toastOptions={{
        unstyled: true,
        classNames: {
          toast: "floating flex w-full items-center gap-3 px-3 py-2.5 font-sans",
          content: "min-w-0 flex-1",
          title: "line-clamp-2 font-medium wrap-anywhere",
          description: "wrap-anywhere text-muted!",
          icon: "text-danger",
          actionButton: buttonStyle(),
        },
      }}
    />
  );
}

import type { ReactNode } from "react";
import { Toaster } from "sonner";
import { buttonStyle } from "@/components/ui/button";

/** Clear of a list's checkboxes, of the comment box, and of the notices under a list. */
export function Toasts(): ReactNode {
  return (
    <Toaster
      expand
      // Under a dialog, whose buttons they would cover.
      className="z-30! [--past-ticks:3.5rem] md:[--past-ticks:16rem]"
      position="bottom-left"
      offset={{ left: "var(--past-ticks)", bottom: 80 }}
      mobileOffset={{ left: "var(--past-ticks)", bottom: 104 }}
      toastOptions={{
        unstyled: true,
        classNames: {
          toast:
            "floating flex w-full max-[600px]:w-[calc(100vw-4.5rem)]! items-center gap-3 px-3 py-2.5 font-sans",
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

import type { ReactNode } from "react";
import { Toaster } from "sonner";
import { buttonStyle } from "@/components/ui/button";

/** On the left, clear of the side panel's comment box. */
export function Toasts(): ReactNode {
  return (
    <Toaster
      position="bottom-left"
      offset={{ left: 216, bottom: 16 }}
      mobileOffset={{ bottom: 104 }}
      toastOptions={{
        unstyled: true,
        classNames: {
          toast: "floating flex w-full items-center gap-3 px-3 py-2.5 font-sans",
          content: "min-w-0 flex-1",
          title: "line-clamp-2 font-medium wrap-anywhere",
          description: "line-clamp-4 wrap-anywhere text-muted!",
          icon: "text-danger",
          actionButton: buttonStyle(),
        },
      }}
    />
  );
}

import { clsx } from "clsx";
import { TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { tones } from "./badge";
import { VendorText, ServerMessage } from "./vendor-text";

interface Props {
  /** `danger` is for something that the person just tried, and interrupts a screen reader. */
  tone: "warning" | "danger";
  children: ReactNode;
}

export function Notice({ tone, children }: Props): ReactNode {
  return (
    <div
      role={tone === "danger" ? "alert" : "status"}
      className={clsx("flex gap-2 rounded-md px-3 py-2", tones[tone])}
    >
      <TriangleAlert className="mt-0.75" />
      <div className="min-w-0 flex-1 wrap-anywhere">
        <VendorText>{children}</VendorText>
      </div>
    </div>
  );
}

/** Why what the person just tried did not work, if it did not. */
export function Failure({ children }: { children: string | undefined }): ReactNode {
  if (!children) return null;
  return (
    <Notice tone="danger">
      <ServerMessage>{children}</ServerMessage>
    </Notice>
  );
}

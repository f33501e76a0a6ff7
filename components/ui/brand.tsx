import { Castle } from "lucide-react";
import type { ReactNode } from "react";

export function Brand(): ReactNode {
  return (
    <span className="flex items-center gap-2 text-lead font-semibold">
      <Castle className="size-4.5" />
      Parapet
    </span>
  );
}

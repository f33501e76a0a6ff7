import type { ReactNode } from "react";
import { formatCount } from "@/lib/model/text/words";

export function NewRows({ count, onShow }: { count: number; onShow: () => void }): ReactNode {
  return (
    <span aria-live="polite">
      {count > 0 && (
        <button
          type="button"
          aria-keyshortcuts="n"
          title="Show the new rows (n)"
          className="h-6 rounded bg-accent-soft px-2 text-accent hover:underline"
          onClick={onShow}
        >
          {formatCount(count)} new · show
        </button>
      )}
    </span>
  );
}

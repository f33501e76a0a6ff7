import { TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { useMe } from "@/lib/client/me";
import { reveal } from "@/lib/model/hidden-characters";
import type { Gap } from "@/lib/model/list";
import { Untrusted } from "./untrusted";

/** One sentence for each reason, which names its accounts if the person has several. */
function useGapLines(gaps: Gap[]): string[] {
  const { accounts } = useMe();
  const nameOf = ({ account }: Gap): string =>
    accounts.find(({ id }) => id === account)?.name ?? account;
  return [...new Set(gaps.map(({ reason }) => reason))].map((reason) => {
    const names = new Set(gaps.filter((gap) => gap.reason === reason).map(nameOf));
    return accounts.length > 1 ? `${[...names].join(", ")}: ${reason}` : reason;
  });
}

/** Why a figure with these gaps is a dash. */
export function useGapReason(gaps: Gap[]): string {
  return reveal(useGapLines(gaps).join(" ")) || "It has not been read yet.";
}

/** What a card lacks. It is two lines at most until it is opened, so that the card keeps its size. */
export function GapNote({ gaps }: { gaps: Gap[] }): ReactNode {
  const [first, ...others] = useGapLines(gaps);
  if (first === undefined) return null;
  return (
    <details className="group relative text-small wrap-anywhere text-warning">
      <summary className="flex min-h-6 cursor-pointer gap-1.5 py-1">
        <TriangleAlert className="mt-px" />
        <span className="line-clamp-2 group-open:line-clamp-none">
          <span className="font-medium underline decoration-dotted underline-offset-2">
            Incomplete{others.length > 0 && ` for ${others.length + 1} reasons`}.
          </span>{" "}
          <Untrusted>{first}</Untrusted>
        </span>
      </summary>
      {others.map((line) => (
        <p key={line} className="pb-1 pl-5">
          <Untrusted>{line}</Untrusted>
        </p>
      ))}
    </details>
  );
}

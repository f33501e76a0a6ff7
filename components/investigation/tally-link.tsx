import type { ReactNode } from "react";
import { TextLink } from "@/components/ui/text-link";
import {
  tallyWords,
  type CountedList,
  type Tally,
} from "@/lib/model/investigation/incident-context";
import { searchPath } from "@/lib/model/record-paths";
import { reveal } from "@/lib/model/text/hidden-characters";

/** A count that leads to the list that it counts. */
export function TallyLink({ tally, of }: { tally: Tally; of: CountedList }): ReactNode {
  const { total, search, incomplete } = tally;
  const words = tallyWords(tally, of);
  if (total > 0 && search)
    return <TextLink href={searchPath(of.page, search.q, search.account)}>{words}</TextLink>;
  const [missingData] = incomplete;
  return (
    <span
      className={missingData ? "text-warning" : "text-muted"}
      title={missingData && reveal(missingData.reason)}
    >
      {words}
    </span>
  );
}

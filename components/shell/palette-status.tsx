import { LoaderCircle } from "lucide-react";
import type { ReactNode } from "react";
import { AccountMention } from "@/components/ui/account-name";
import { Untrusted } from "@/components/ui/untrusted";
import { isComplete } from "@/lib/model/lists/list";
import { MIN_SEARCH_LENGTH } from "@/lib/model/search/global-search";
import type { Kind, SearchInput } from "@/lib/model/search/recognise";
import { counted } from "@/lib/model/text/words";
import type { SearchResult } from "./ask-areas";
import { areas } from "./palette-areas";

const kindLabels: Record<Exclude<Kind, "text">, string> = {
  id: "id",
  hash: "hash",
  address: "address",
  network: "network",
  mac: "MAC address",
  cve: "CVE",
  user: "user",
};

const names = (results: SearchResult[]): string =>
  results.map(({ area }) => areas[area].label).join(", ");

function Failures({ results }: { results: SearchResult[] }): ReactNode {
  const failed = results.filter((result) => "failure" in result);
  return [...new Set(failed.map(({ failure }) => failure))].map((reason) => (
    <p key={reason} role="alert" className="text-danger">
      Could not search {names(failed.filter(({ failure }) => failure === reason))}.{" "}
      <Untrusted>{reason}</Untrusted>
    </p>
  ));
}

interface Props {
  sought: SearchInput;
  account: string | undefined;
  results: SearchResult[];
  isDone: boolean;
}

function Summary({ sought: { kind, value }, account, results, isDone }: Props): ReactNode {
  if (!isDone) {
    return (
      <span className="flex items-center gap-1.5">
        <LoaderCircle className="motion-safe:animate-spin" />
        Searching…
      </span>
    );
  }
  if (results.length === 0) {
    if (value === "") return "Defanged values work too, such as 203.0.113[.]9.";
    return value.length < MIN_SEARCH_LENGTH
      ? `Type ${MIN_SEARCH_LENGTH} characters to search the records.`
      : "Your role cannot read any list that could contain this.";
  }
  const read = results.filter((result) => "page" in result);
  // A search that fits one list may name a choice that another lacks.
  const refusal = results.find((result) => "searchError" in result);
  if (read.length === 0) {
    return (
      refusal && (
        <span className="text-danger">
          <Untrusted>{refusal.searchError}</Untrusted>
        </span>
      )
    );
  }
  const total = read.reduce((sum, { page }) => sum + page.total, 0);
  const empty = read.filter(({ page }) => page.total === 0 && isComplete(page));
  return (
    <>
      {total === 0 ? "No match" : counted(total, "match", "matches")}
      {kind !== "text" && ` for this ${kindLabels[kind]}`}
      {account !== undefined && <AccountMention id={account} before=" in " />}.
      {empty.length > 0 && ` Nothing in ${names(empty)}.`}
    </>
  );
}

/** Says what was searched and what could not be, so that "no match" is never misleading. */
export function PaletteStatus(props: Props): ReactNode {
  const partial = props.results
    .filter((result) => "page" in result)
    .filter(({ page }) => !isComplete(page));
  const [missingData] = partial.flatMap(({ page }) => page.incomplete);
  return (
    <div className="shrink-0 space-y-1 border-t px-3.5 py-2 text-small wrap-anywhere text-muted">
      <div role="status" className="space-y-1">
        <p>
          <Summary {...props} />
        </p>
        {partial.length > 0 && (
          <p className="text-warning">
            Not read in full, so there may be more: {names(partial)}.{" "}
            {missingData && (
              <>
                <AccountMention id={missingData.account} after=": " />
                <Untrusted>{missingData.reason}</Untrusted>
              </>
            )}
          </p>
        )}
      </div>
      <Failures results={props.results} />
    </div>
  );
}

import { Command } from "cmdk";
import { Building2, UserSearch } from "lucide-react";
import { useRouter } from "next/navigation";
import { useEffect, useEffectEvent, useState, type ReactNode } from "react";
import { Untrusted } from "@/components/ui/untrusted";
import { useCan, useHasSeveralAccounts, useMe } from "@/lib/client/me";
import { useAccount, withAccount } from "@/lib/client/use-account";
import { recognise, type SearchInput } from "@/lib/model/search/recognise";
import { permittedSearches, type SearchResult } from "./ask-areas";
import { destinationsNamed } from "./destinations";
import { areas, pathOf } from "./palette-areas";
import { PaletteField, paletteInput, paletteLabel, type PaletteProps } from "./palette-field";
import { PaletteMatches, PaletteOption } from "./palette-matches";
import { PaletteStatus } from "./palette-status";
import { useSearchResults } from "./use-search-results";

const bareName = /^\p{L}[\p{L}\d._'-]+$/u;

/** The record whose own id was pasted. Any shape counts, since the upstream specifies no format. */
function pathOfId({ value }: SearchInput, results: SearchResult[]): string | undefined {
  const id = value.toLowerCase();
  return results.flatMap((result) =>
    ("page" in result ? result.page.items : [])
      .filter((match) => match.id.toLowerCase() === id)
      .map((match) => pathOf(areas[result.area], result.q, match)),
  )[0];
}

interface SearchProps extends PaletteProps {
  inForce: string | undefined;
  onWiden: () => void;
}

function ScopedSearch({ text, isEntered, inForce, ...on }: SearchProps): ReactNode {
  const { permissions } = useMe();
  const router = useRouter();
  const sought = recognise(text);
  // Whoever pastes an id seldom knows its account.
  const account = sought.kind === "id" ? undefined : inForce;
  const destinations = destinationsNamed(text, permissions);
  const searches = permittedSearches(sought, permissions);
  const results = useSearchResults(searches, account);
  const isDone = results.length === searches.length;
  const mayWiden = useHasSeveralAccounts() && account !== undefined && searches.length > 0;

  function go(path: string): void {
    on.onClose();
    router.push(path);
  }

  // An early Enter opens only what the text names outright, and never a match that nobody has seen.
  const named = destinations[0] && withAccount(destinations[0].path, account);
  const awaited = isEntered ? (named ?? pathOfId(sought, results)) : undefined;
  const arrive = useEffectEvent(go);
  useEffect(() => {
    if (awaited) arrive(awaited);
  }, [awaited]);

  // A look-up is audited, so it is only offered, never run automatically.
  const lookUp = useCan("mfa:test") && (
    <Command.Group heading="Helpdesk">
      <PaletteOption
        id="look up"
        icon={UserSearch}
        onSelect={() =>
          go(
            withAccount(
              `/helpdesk?${new URLSearchParams({ user: sought.value }).toString()}`,
              account,
            ),
          )
        }
      >
        Look up the user <Untrusted>{sought.value}</Untrusted>
      </PaletteOption>
    </Command.Group>
  );

  return (
    <Command
      loop
      label={paletteLabel}
      shouldFilter={false}
      vimBindings={false}
      className="flex min-h-0 flex-col"
      onKeyDown={({ key }) => key === "Enter" && !isDone && on.onEarlyEnter()}
    >
      <PaletteField>
        <Command.Input {...paletteInput} value={text} onValueChange={on.onType} />
      </PaletteField>
      <Command.List
        label="Matches"
        className="scroll-py-9 overflow-y-auto has-[[cmdk-item]]:border-t has-[[cmdk-item]]:p-1.5 **:[[cmdk-group-heading]]:px-2 **:[[cmdk-group-heading]]:py-1.5 **:[[cmdk-group-heading]]:text-small **:[[cmdk-group-heading]]:font-medium **:[[cmdk-group-heading]]:text-muted"
      >
        {destinations.length > 0 && (
          <Command.Group heading="Pages">
            {destinations.map(({ label, within, path, icon }) => (
              <PaletteOption
                key={`${label} ${path}`}
                id={`${label} ${path}`}
                icon={icon}
                aside={within}
                onSelect={() => go(withAccount(path, account))}
              >
                {label}
              </PaletteOption>
            ))}
          </Command.Group>
        )}
        {sought.kind === "user" && lookUp}
        {results.map(
          (result) =>
            "page" in result && (
              <PaletteMatches key={result.area} {...result} account={account} onGo={go} />
            ),
        )}
        {isDone && sought.kind === "text" && bareName.test(sought.value) && lookUp}
        {isDone && mayWiden && (
          <Command.Group heading="Other accounts">
            <PaletteOption id="widen" icon={Building2} onSelect={on.onWiden}>
              Search all accounts
            </PaletteOption>
          </Command.Group>
        )}
      </Command.List>
      <PaletteStatus sought={sought} account={account} results={results} isDone={isDone} />
    </Command>
  );
}

/** Searches the current account, until the person chooses all accounts. */
export function PaletteSearch(props: PaletteProps): ReactNode {
  const account = useAccount();
  const [isWide, setWide] = useState(false);
  return (
    <ScopedSearch
      {...props}
      key={String(isWide)}
      inForce={isWide ? undefined : account}
      onWiden={() => setWide(true)}
    />
  );
}

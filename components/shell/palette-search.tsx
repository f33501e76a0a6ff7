import { Command } from "cmdk";
import { ArrowRight, Building2, ScanSearch, UserSearch, type LucideIcon } from "lucide-react";
import { useRouter } from "next/navigation";
import { useEffect, useEffectEvent, useState, type ReactNode } from "react";
import { AccountMention } from "@/components/ui/account-name";
import { Time } from "@/components/ui/time";
import { Untrusted } from "@/components/ui/untrusted";
import { useCan, useHasSeveralAccounts, useMe } from "@/lib/client/me";
import { sweepPath, useSweepDraft } from "@/lib/client/sweep-draft";
import { useAccount, withAccount } from "@/lib/client/use-account";
import { keyOf, type ListPage } from "@/lib/model/lists/list";
import { searchPath } from "@/lib/model/record-paths";
import type { ListSearch } from "@/lib/model/search/global-search";
import { indicatorOf, possibleIndicators } from "@/lib/model/search/indicators";
import { recognise, type SearchInput } from "@/lib/model/search/recognise";
import { formatCount } from "@/lib/model/text/words";
import { askInTurn, permittedSearches, type SearchResult } from "./ask-areas";
import { destinationsNamed } from "./destinations";
import { areas, pathOf, type Match } from "./palette-areas";
import { PaletteField, paletteInput, paletteLabel, type PaletteProps } from "./palette-field";
import { PaletteStatus } from "./palette-status";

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

const TYPING_PAUSE = 200;

/**
 * The results so far, in order of arrival, so that none ever moves. They always belong to the
 * current searches, so Enter cannot open a match for earlier text.
 */
function useSearchResults(searches: ListSearch[], account: string | undefined): SearchResult[] {
  const key = JSON.stringify([searches, account]);
  const [state, setState] = useState<{ key: string; results: SearchResult[] }>({
    key,
    results: [],
  });
  if (state.key !== key) setState({ key, results: [] });

  const start = useEffectEvent((cancelled: AbortSignal) =>
    askInTurn(searches, account, cancelled, (result) =>
      setState((now) => (now.key === key ? { key, results: [...now.results, result] } : now)),
    ),
  );
  useEffect(() => {
    const control = new AbortController();
    const timer = setTimeout(() => void start(control.signal), TYPING_PAUSE);
    return () => {
      clearTimeout(timer);
      control.abort();
    };
  }, [key]);

  return state.key === key ? state.results : [];
}

interface OptionProps {
  /** Unique in the palette. */
  id: string;
  icon: LucideIcon;
  aside?: ReactNode;
  onSelect: () => void;
  children: ReactNode;
}

function PaletteOption({ id, icon: Icon, aside, onSelect, children }: OptionProps): ReactNode {
  return (
    <Command.Item value={encodeURIComponent(id)} className="option" onSelect={onSelect}>
      <Icon className="text-muted" />
      <span className="flex min-w-0 flex-1 gap-x-3 max-sm:flex-col max-sm:py-1">
        <span className="truncate sm:flex-1">{children}</span>
        {aside && (
          <span className="truncate text-muted max-sm:text-small sm:max-w-3/5">{aside}</span>
        )}
      </span>
    </Command.Item>
  );
}

function Details({ match: { account, details, time } }: { match: Match }): ReactNode {
  const text = details.filter(Boolean).join(" · ");
  return (
    <>
      {text && <Untrusted>{text}</Untrusted>}
      {time && (
        <>
          {" · "}
          <Time value={time} as="ago" />
        </>
      )}
      {account !== null && <AccountMention id={account} before={text && " · "} />}
    </>
  );
}

interface PaletteMatchesProps extends ListSearch {
  page: ListPage<Match>;
  /** The account that was searched, if only one was. */
  account: string | undefined;
  onGo: (path: string) => void;
}

/** The first matches in one list, how many there are, and the way to them all. */
function PaletteMatches({ area: name, q, page, account, onGo }: PaletteMatchesProps): ReactNode {
  const area = areas[name];
  const { many } = area.route.list.noun;
  if (page.total === 0) return null;
  return (
    <Command.Group value={name} heading={`${area.label} · ${formatCount(page.total)}`}>
      {page.items.map((match) => (
        <PaletteOption
          key={keyOf(match)}
          id={`${name} ${keyOf(match)}`}
          icon={area.icon}
          aside={<Details match={match} />}
          onSelect={() => onGo(withAccount(pathOf(area, q, match), account))}
        >
          <Untrusted>{match.title}</Untrusted>
        </PaletteOption>
      ))}
      <PaletteOption
        id={`all ${name}`}
        icon={ArrowRight}
        onSelect={() => onGo(searchPath(area.listPath, q, account))}
      >
        <span className="text-muted">
          {page.total > page.items.length
            ? `List all ${formatCount(page.total)} ${many}`
            : "Show in the list"}
        </span>
      </PaletteOption>
    </Command.Group>
  );
}

const MANY_INDICATORS = 5;
/** Enough to tell, however long the paste. */
const SAMPLED_CHARACTERS = 50_000;

/** Leads a paste of many indicators to the sweep, which takes more than a search does. */
function SweepOption({ text, onGo }: { text: string; onGo: (path: string) => void }): ReactNode {
  const [, setText] = useSweepDraft("text");
  const indicators = possibleIndicators(text.slice(0, SAMPLED_CHARACTERS).replace(/[,;]/g, " "))
    .map(indicatorOf)
    .filter((found) => found && found.kind !== "id" && found.kind !== "mac");
  if (!useCan("incidents:read") || indicators.length < MANY_INDICATORS) return null;
  return (
    <Command.Group heading="Are we affected?">
      <PaletteOption
        id="sweep"
        icon={ScanSearch}
        onSelect={() => {
          setText(text);
          onGo(`${sweepPath}?step=read`);
        }}
      >
        Sweep for these indicators
      </PaletteOption>
    </Command.Group>
  );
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
        <SweepOption text={text} onGo={(path) => go(withAccount(path, account))} />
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

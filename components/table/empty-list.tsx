import { CloudOff, Inbox, SearchX, Unplug } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { Button, buttonStyle } from "@/components/ui/button";
import { EmptyState, Loading } from "@/components/ui/empty-state";
import { useCan, useMe } from "@/lib/client/me";
import { isTransient } from "@/lib/client/request";
import type { LiveList } from "@/lib/client/use-list";
import type { GridDefinition } from "./grid-definition";
import type { ListUrl } from "./use-list-url";

interface Props<Item> {
  definition: GridDefinition<Item>;
  list: LiveList<Item>;
  url: ListUrl;
  onRetry: () => void;
}

export function NotConnected(): ReactNode {
  const action = useCan("connections:manage") && (
    <Link href="/settings/connections" className={buttonStyle("primary")}>
      Connect an account
    </Link>
  );
  return (
    <EmptyState icon={Unplug} title="No account is connected" action={action}>
      {action
        ? "You need its API address and credentials, from the vendor’s console."
        : "Ask an admin to connect one, or to give you access to one."}
    </EmptyState>
  );
}

function NotRead({ source }: { source: string }): ReactNode {
  const action = useCan("sync:start") && (
    <Link href="/settings/status" className={buttonStyle()}>
      See the status
    </Link>
  );
  return (
    <EmptyState icon={CloudOff} title={`The ${source} have not been read yet`} action={action}>
      They appear here as soon as the vendor answers.
      {!action && " If that takes long, an admin can see why in Settings."}
    </EmptyState>
  );
}

/** Says why there are no rows, and what to do next. */
export function EmptyList<Item>({ definition, list, url, onRetry }: Props<Item>): ReactNode {
  const { loaded, error, view } = list;
  const { many } = definition.route.list.noun;
  const { source = many, whenEmpty } = definition;
  if (useMe().accounts.length === 0) return <NotConnected />;

  if (!loaded && error) {
    const action = isTransient(error) ? (
      <Button onClick={onRetry}>Try again</Button>
    ) : (
      <Button onClick={url.reset}>Reset the list</Button>
    );
    return (
      <EmptyState icon={CloudOff} title={`Could not load ${source}`} action={action}>
        {error.message}
      </EmptyState>
    );
  }
  if (!loaded) {
    return (
      <div className="flex justify-center py-20">
        <Loading>{`Loading ${many}…`}</Loading>
      </div>
    );
  }
  if (loaded.asOf === null && loaded.incomplete.some(({ noAccess }) => noAccess)) {
    return (
      <EmptyState icon={Unplug} title={`No access to ${source}`}>
        The vendor refuses to list them, as it does for an account with no licence for this service.
        An admin can check the licence and the API key.
      </EmptyState>
    );
  }
  if (loaded.asOf === null) return <NotRead source={source} />;
  const showAll = (
    <Button onClick={() => url.setSearch("")}>
      {definition.pin ? "Clear the search" : `Show all ${many}`}
    </Button>
  );
  if (loaded.incomplete.length > 0) {
    return (
      <EmptyState
        icon={CloudOff}
        title={`No ${many} in what could be read`}
        action={view.q !== "" && showAll}
      >
        There may be some in the data that could not be read. The note below says what is missing.
      </EmptyState>
    );
  }
  if (view.q === "") {
    return (
      <EmptyState icon={Inbox} title={whenEmpty?.title ?? `No ${many} yet`}>
        {whenEmpty?.text ?? "New ones appear here by themselves."}
      </EmptyState>
    );
  }
  return view.q === definition.opensOn?.q ? (
    <EmptyState icon={Inbox} title={`No ${definition.opensOn.adjective} ${many}`} action={showAll}>
      {definition.opensOn.whenEmpty ?? "New ones appear here by themselves."}
    </EmptyState>
  ) : (
    <EmptyState icon={SearchX} title={`No ${many} match`} action={showAll}>
      Try fewer words, or take a filter off.
    </EmptyState>
  );
}

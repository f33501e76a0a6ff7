import { useState, type ReactNode } from "react";
import { toast } from "sonner";
import { newRulePath } from "@/components/incidents/new-rule-path";
import { ConfirmDialog } from "@/components/operations/confirm-dialog";
import { AccountList } from "@/components/ui/account-list";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { CellText } from "@/components/ui/cell-text";
import { Fact, Facts, Section } from "@/components/ui/facts";
import { Notice } from "@/components/ui/notice";
import { RecordFrame, RecordHeading } from "@/components/ui/record-frame";
import { TextFact } from "@/components/ui/text-fact";
import { TextLink } from "@/components/ui/text-link";
import { Time } from "@/components/ui/time";
import { Untrusted } from "@/components/ui/untrusted";
import { deleteWatchlist } from "@/lib/api/watchlists/watchlists";
import { useCan } from "@/lib/client/me";
import { statusOf } from "@/lib/client/request";
import { useAccount, withAccount } from "@/lib/client/use-account";
import { useApiMutation } from "@/lib/client/use-api-mutation";
import { searchPath, watchlistPath } from "@/lib/model/record-paths";
import { quote } from "@/lib/model/search/tokens";
import { counted, formatCount } from "@/lib/model/text/words";
import type { Watchlist } from "@/lib/model/watchlists/watchlist";
import { EditDialog } from "./edit-dialog";
import { LongList } from "./long-list";
import { useSaveDisabledReason, useWatchlist, type WholeWatchlist } from "./use-watchlist";

export function StateBadge({ ended }: Pick<Watchlist, "ended">): ReactNode {
  return <Badge tone={ended ? "neutral" : "accent"}>{ended ? "Ended" : "Watching"}</Badge>;
}

interface ActionsProps {
  list: WholeWatchlist;
  onDeleted: () => void;
}

function Actions({ list, onDeleted }: ActionsProps): ReactNode {
  const { id, name } = list;
  const [open, setOpen] = useState<"edit" | "delete">();
  const close = (): void => setOpen(undefined);
  const cannotSave = useSaveDisabledReason();
  const { send } = useApiMutation(deleteWatchlist, {
    subject: `watchlist ${id}`,
    purpose: "delete",
  });
  async function remove(): Promise<boolean> {
    if (!(await send({ params: { id } }))) return false;
    toast("The watchlist is deleted");
    onDeleted();
    return true;
  }
  return (
    <div className="flex flex-wrap gap-2">
      <Button unavailable={cannotSave} onClick={() => setOpen("edit")}>
        Edit…
      </Button>
      <Button unavailable={cannotSave} onClick={() => setOpen("delete")}>
        Delete…
      </Button>
      {open === "edit" && <EditDialog list={list} onClose={close} />}
      {open === "delete" && (
        <ConfirmDialog
          title={`Delete “${name}”?`}
          submitLabel="Delete the watchlist"
          isDangerous
          onConfirm={remove}
          onClose={close}
        >
          <p>
            Nobody will be told any more of its {counted(list.indicatorCount, "indicator")}, and a
            rule that asks for it will match nothing. Incidents and events stay as they are.
          </p>
        </ConfirmDialog>
      )}
    </div>
  );
}

function Links({ list, linksToHits }: { list: Watchlist; linksToHits?: boolean }): ReactNode {
  const account = useAccount();
  const makesRules = useCan("rules:manage");
  const q = `watchlist:${quote(list.name)}`;
  return (
    <p className="flex flex-wrap gap-x-3 gap-y-1">
      {linksToHits && (
        <TextLink href={withAccount(watchlistPath(list.id), account)}>Who is affected</TextLink>
      )}
      {!list.ended && (
        <TextLink href={searchPath("/incidents", q, account)}>Its incidents</TextLink>
      )}
      {!list.ended && makesRules && (
        <TextLink href={newRulePath(q, account, { name: list.name, action: "notify" })}>
          Make a rule of it…
        </TextLink>
      )}
    </p>
  );
}

const absence = {
  title: "There is no such watchlist",
  reason: "It may have been deleted, or it may cover an account that you cannot see.",
};

interface Props extends Pick<ActionsProps, "onDeleted"> {
  id: string;
  controls: ReactNode;
  /** Its hits are not shown beside it. */
  linksToHits?: boolean;
}

/** A watchlist, in the side panel or on its own page. */
export function WatchlistView({ id, controls, linksToHits, onDeleted }: Props): ReactNode {
  const { data, error, refetch } = useWatchlist(id);
  return (
    <RecordFrame
      noun="watchlist"
      item={statusOf(error) === 404 ? null : data}
      error={error}
      onRetry={refetch}
      absence={absence}
      caption={({ ended }) => <StateBadge ended={ended} />}
      controls={controls}
    >
      {(list) => (
        <div key={list.id}>
          <RecordHeading title={<Untrusted>{list.name}</Untrusted>}>
            {list.ended && (
              <Notice tone="warning">
                It ended <Time value={list.expiresAt} as="ago" />, so nobody is told of new hits. To
                watch again, give it a later end.
              </Notice>
            )}
            <Links list={list} linksToHits={linksToHits} />
            <Actions list={list} onDeleted={onDeleted} />
          </RecordHeading>
          <Section title="Settings">
            <Facts>
              <Fact label="Accounts">
                {list.accounts === "all" ? "All" : <AccountList ids={list.accounts} />}
              </Fact>
              <Fact label="Until">
                <Time value={list.expiresAt} as="exact" />
              </Fact>
              <Fact label="Created">
                <Time value={list.createdAt} as="exact" />
              </Fact>
              <TextFact label="Owner">{list.owner}</TextFact>
              <Fact label="New hits">
                <span>
                  {formatCount(list.newHits)}
                  {list.lastHitAt !== null && (
                    <>
                      , the last <Time value={list.lastHitAt} as="ago" />
                    </>
                  )}
                </span>
              </Fact>
            </Facts>
          </Section>
          <Section title={counted(list.indicatorCount, "indicator")}>
            <LongList label="Watched indicators" rows={list.indicators}>
              {({ value }, tabIndex) => (
                <span tabIndex={tabIndex} className="truncate -outline-offset-2">
                  <CellText mono>{value}</CellText>
                </span>
              )}
            </LongList>
          </Section>
        </div>
      )}
    </RecordFrame>
  );
}

import { useState, type ReactNode } from "react";
import { AccountFact } from "@/components/ui/account-fact";
import { AccountName } from "@/components/ui/account-name";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Fact, Facts } from "@/components/ui/facts";
import { Notice } from "@/components/ui/notice";
import { Untrusted } from "@/components/ui/untrusted";
import { useCan, useMe } from "@/lib/client/me";
import type { ListDefinition } from "@/lib/model/list";
import { messageOf } from "@/lib/model/problem";
import type { SavedView, ViewSettings } from "@/lib/model/saved-view";
import { humanize } from "@/lib/model/words";
import type { SavedViews } from "./use-saved-views";

interface Props {
  list: ListDefinition;
  settings: ViewSettings;
  views: SavedViews;
  onSaved: (view: SavedView) => void;
  onClose: () => void;
}

function SettingsFacts({ list, settings }: Pick<Props, "list" | "settings">): ReactNode {
  const { q, sort = list.defaultSort, group, account } = settings;
  return (
    <Facts>
      <Fact label="Search">
        {q === "" ? (
          `All ${list.noun.many}`
        ) : (
          <span className="font-mono text-small/5">
            <Untrusted>{q}</Untrusted>
          </span>
        )}
      </Fact>
      <Fact label="Sorted by">
        {humanize(sort)}, {sort.startsWith("-") ? "descending" : "ascending"}
      </Fact>
      {group && <Fact label="Grouped by">{list.fields[group]?.label}</Fact>}
      <AccountFact>{account ? <AccountName id={account} /> : "All accounts"}</AccountFact>
    </Facts>
  );
}

export function SaveViewDialog({ list, settings, views, onSaved, onClose }: Props): ReactNode {
  const { email } = useMe();
  const canShare = useCan("views:share");
  const [name, setName] = useState("");
  const [shared, setShared] = useState(false);
  const [failure, setFailure] = useState<string>();
  const replaces = views.items.some((view) => view.owner === email && view.name === name.trim());
  const obstacle = views.isSaving ? "Saving…" : name.trim() === "" && "Give it a name first.";

  async function save(): Promise<void> {
    try {
      const saved = await views.save({ ...settings, list: list.name, name, shared });
      if (!saved) return;
      onSaved(saved);
      onClose();
    } catch (error) {
      setFailure(messageOf(error));
    }
  }

  return (
    <Dialog title="Save this view" size="medium" onClose={onClose}>
      <form
        className="-m-1 space-y-3 overflow-y-auto p-1"
        onSubmit={(event) => {
          event.preventDefault();
          if (!obstacle) void save();
        }}
      >
        <SettingsFacts list={list} settings={settings} />
        <label className="block font-semibold">
          Name
          <input
            autoFocus
            maxLength={80}
            className="mt-1 h-7.5 w-full field px-2.5 font-normal"
            value={name}
            onChange={({ target }) => setName(target.value)}
          />
        </label>
        {canShare && (
          <label className="flex w-fit items-center gap-2">
            <input
              type="checkbox"
              className="accent-accent"
              checked={shared}
              onChange={({ target }) => setShared(target.checked)}
            />
            Share with the team
          </label>
        )}
        {failure && (
          <Notice tone="danger">
            <Untrusted>{failure}</Untrusted>
          </Notice>
        )}
        <div className="flex justify-end gap-2 border-t pt-3">
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary" unavailable={obstacle}>
            {replaces ? "Replace my view" : "Save view"}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}

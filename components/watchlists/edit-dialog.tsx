import { useMutation } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { toast } from "sonner";
import { dayOf } from "@/components/rules/editor/rule-draft";
import { Button } from "@/components/ui/button";
import { FormDialog } from "@/components/ui/form-dialog";
import { Failure, Notice } from "@/components/ui/notice";
import { TextAreaField } from "@/components/ui/text-area-field";
import { Untrusted } from "@/components/ui/untrusted";
import { useForm } from "@/components/ui/use-form";
import { editWatchlist } from "@/lib/api/watchlists/watchlists";
import { useApiMutation } from "@/lib/client/use-api-mutation";
import { useTimeZone } from "@/lib/client/use-time-zone";
import type { Indicator } from "@/lib/model/watchlists/indicator";
import { IndicatorPicker, UnusedNotes } from "./indicator-picker";
import { readAdvisory, type Candidate, type Found } from "./read-advisory";
import type { WholeWatchlist } from "./use-watchlist";
import { endOf, settings, WatchlistFields, type Settings } from "./watchlist-fields";

const nameOf = ({ type, value }: Indicator): string => `${type} ${value}`;

interface Choice {
  items: Candidate[];
  ticks: boolean[];
}

function withFound({ items, ticks }: Choice, found: Found): Choice {
  const known = new Set(items.map(nameOf));
  const wanted = new Set(found.items.filter(({ selected }) => selected).map(nameOf));
  const added = found.items.filter((item) => !known.has(nameOf(item)));
  const all = [...added, ...items];
  return {
    items: all,
    ticks: all.map((item, index) => wanted.has(nameOf(item)) || !!ticks[index - added.length]),
  };
}

/** Only what was added and removed here is laid over `current`, which someone else may have changed. */
function editedIndicators(
  { items, ticks }: Choice,
  opened: Indicator[],
  current: Indicator[],
): Indicator[] | undefined {
  const before = new Set(opened.map(nameOf));
  const added = items.filter((item, index) => ticks[index] && !before.has(nameOf(item)));
  const removed = new Set(
    items.filter((item, index) => !ticks[index] && before.has(nameOf(item))).map(nameOf),
  );
  if (added.length + removed.size === 0) return undefined;
  return [...current.filter((item) => !removed.has(nameOf(item))), ...added].map(
    ({ type, value }) => ({ type, value }),
  );
}

interface Props {
  list: WholeWatchlist;
  onClose: () => void;
}

export function EditDialog({ list, onClose }: Props): ReactNode {
  const zone = useTimeZone();
  const [opened] = useState(list);
  const [revision, setRevision] = useState(list.revision);
  const [untouched] = useState((): Choice => ({
    items: list.indicators.map((item) => ({ ...item, selected: true, reason: null })),
    ticks: list.indicators.map(() => true),
  }));
  const [choice, setChoice] = useState(untouched);
  const [text, setText] = useState("");
  const adding = useMutation({
    mutationFn: () => readAdvisory(new Blob([text])),
    onSuccess: (found) => {
      setChoice((now) => withFound(now, found));
      setText("");
    },
  });

  const { id, name, accounts } = opened;
  const { send } = useApiMutation(editWatchlist, { subject: `watchlist ${id}`, purpose: "edit" });
  const lastDay = dayOf(Date.parse(opened.expiresAt), zone);
  const form = useForm<Settings, Settings>({
    schema: settings,
    defaultValues: { name, accounts, expiresAt: lastDay },
    async onSubmit(typed) {
      const body = {
        revision,
        ...(typed.name !== name && { name: typed.name }),
        ...(String(typed.accounts) !== String(accounts) && { accounts: typed.accounts }),
        ...(typed.expiresAt !== lastDay && { expiresAt: endOf(typed, zone) }),
        indicators: editedIndicators(choice, opened.indicators, list.indicators),
      };
      if (!(await send({ params: { id }, body }))) return;
      toast("The watchlist is saved");
      onClose();
    },
  });
  const isTyping = text.trim() !== "";

  return (
    <FormDialog
      form={{ ...form, isDirty: form.isDirty || choice !== untouched || isTyping }}
      title="Edit the watchlist"
      submitLabel="Save"
      disabledReason={
        (isTyping && "Add what you typed to the list first, or clear it.") ||
        (!choice.ticks.includes(true) && "Keep at least one indicator, or delete the watchlist.")
      }
      footer={
        list.revision !== revision &&
        !form.isBusy && (
          <Notice tone="warning">
            <Untrusted>{list.owner}</Untrusted> has changed this watchlist meanwhile.{" "}
            <button
              type="button"
              className="font-medium underline"
              onClick={() => setRevision(list.revision)}
            >
              Put my changes on top of theirs
            </button>
          </Notice>
        )
      }
      onClose={onClose}
    >
      <WatchlistFields form={form} />
      <TextAreaField isList label="More indicators" value={text} onChange={setText} />
      <Button
        unavailable={(adding.isPending && "Reading them.") || (!isTyping && "Paste some first.")}
        onClick={() => adding.mutate()}
      >
        Add to the list
      </Button>
      <Failure>{adding.error?.message}</Failure>
      <UnusedNotes notes={adding.data?.notes ?? []} />
      <p className="text-muted">Untick an indicator to remove it.</p>
      <IndicatorPicker
        {...choice}
        className="max-h-46"
        onChange={(ticks) => setChoice({ ...choice, ticks })}
      />
    </FormDialog>
  );
}

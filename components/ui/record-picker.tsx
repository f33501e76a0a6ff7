import { keepPreviousData } from "@tanstack/react-query";
import { useId, useState, type ReactNode } from "react";
import type { ListRoute } from "@/lib/api/list-route";
import { queryOf, type ListView } from "@/lib/client/list-reads";
import { searchErrorOf } from "@/lib/client/request";
import { useApiQuery } from "@/lib/client/use-api-query";
import { useDebounced } from "@/lib/client/use-debounced";
import { formatCount, humanize } from "@/lib/model/text/words";
import { CellText } from "./cell-text";
import { Loading } from "./empty-state";
import { TextField } from "./labelled-field";
import { MissingDataList } from "./missing-data-list";
import { ReadFailure } from "./read-failure";
import { Time } from "./time";

const SHOWN = 50;

interface Props<Item> {
  route: ListRoute<Item>;
  /** What may be chosen, whatever is typed. */
  view: Omit<ListView, "q">;
  /** What to say when there is nothing to choose from. */
  absence: string;
  lineOf: (item: Item) => { badge: ReactNode; title: string; note: string; time: string | null };
  multiple?: boolean;
  chosen: string[];
  onChange: (ids: string[]) => void;
}

/** Searches a list, to choose from it in a form. It is not live, so no line moves under the pointer. */
export function RecordPicker<Item extends { id: string }>(props: Props<Item>): ReactNode {
  const { route, view, absence, lineOf, multiple, chosen, onChange } = props;
  const { many } = route.list.noun;
  const name = useId();
  const [typed, setTyped] = useState("");
  const q = useDebounced(typed, 200);
  const { data, error, refetch } = useApiQuery(
    route,
    { query: { ...queryOf(route.list, { ...view, q }), sort: view.sort, limit: SHOWN } },
    { placeholderData: keepPreviousData, gcTime: 0 },
  );
  const searchError = searchErrorOf(error);
  const toggled = (id: string): string[] =>
    chosen.includes(id) ? chosen.filter((one) => one !== id) : [...chosen, id];
  return (
    <>
      <TextField
        autoFocus
        type="search"
        label={`Search ${many}`}
        value={typed}
        fieldError={searchError ?? undefined}
        onChange={setTyped}
        // Enter ends a search, and must not send the form.
        onKeyDown={(event) => event.key === "Enter" && event.preventDefault()}
      />
      <fieldset aria-label={humanize(many)} className="relative h-56 min-w-0 overflow-y-auto">
        {error && searchError === null && (
          <ReadFailure what={`the ${many}`} reason={error.message} onRetry={refetch} />
        )}
        {!data && !error && <Loading>{`Loading ${many}…`}</Loading>}
        {data && <MissingDataList missing={data.incomplete} />}
        {data?.total === 0 && (
          <p className="text-muted">{q.trim() === "" ? absence : `No ${many} match.`}</p>
        )}
        {data?.items.map((item) => {
          const { badge, title, note, time } = lineOf(item);
          return (
            <label
              key={item.id}
              className="flex h-9 cursor-pointer items-center gap-2.5 border-b px-2 hover:bg-hover has-checked:bg-accent-soft"
            >
              <input
                type={multiple ? "checkbox" : "radio"}
                name={name}
                className="accent-accent"
                checked={chosen.includes(item.id)}
                onChange={() => onChange(multiple ? toggled(item.id) : [item.id])}
              />
              <span className="flex w-20 shrink-0">{badge}</span>
              <span className="flex-1 truncate">
                <CellText>{title}</CellText>
              </span>
              <span className="max-w-32 truncate max-sm:hidden">
                <CellText quiet>{note}</CellText>
              </span>
              <span className="w-11 shrink-0 text-right">
                <Time quiet value={time} as="age" />
              </span>
            </label>
          );
        })}
        {data && data.total > SHOWN && (
          <p className="p-2 text-muted">
            These are the first {SHOWN} of {formatCount(data.total)}. Search to find the others.
          </p>
        )}
      </fieldset>
    </>
  );
}

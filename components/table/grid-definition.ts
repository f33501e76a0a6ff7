import type { ReactNode } from "react";
import type { Tone } from "@/components/ui/badge";
import type { GroupsRoute, HistogramRoute, ListRoute } from "@/lib/api/list-route";
import type { ListView } from "@/lib/client/list-reads";
import type { ListDefinition, FieldOf, SortOf } from "@/lib/model/lists/list";

export interface GridColumn<Item, Sort extends string = string> {
  label: string;
  /** In pixels. The one column that `grows` takes the rest, and is always shown. */
  width: number;
  grows?: boolean;
  /** Its sort, in the direction that a first click gives. */
  sort?: Sort | `-${Sort}`;
  /** The sort's order is the reverse of what the cell shows, as with a time shown as an age. */
  reversed?: boolean;
  /** The width of grid from which it is shown, unless the person has chosen. By default, any. */
  shownFrom?: number | "never";
  cell: (item: Item) => ReactNode;
}

export interface Pin {
  account?: string;
  within: string;
}

/** All that the grid needs to know of one list. */
export interface GridDefinition<Item, List extends ListDefinition = ListDefinition> {
  title: string;
  route: ListRoute<Item>;
  columns: Record<string, GridColumn<Item, SortOf<List>>>;
  /** Names its choice of columns, where several grids show one list. By default, the list does. */
  name?: string;
  /** The facets that get a button, as far as there is room. The others are under "More". */
  facets: FieldOf<List>[];
  /** Filters that are one click away. A value is written as it would be typed. */
  quickFilters?: readonly { label: string; field: FieldOf<List>; value: string }[];
  /** The views that everyone has, before any is saved. */
  views?: {
    name: string;
    q: string;
    sort?: SortOf<List> | `-${SortOf<List>}`;
    group?: FieldOf<List>;
  }[];
  /** More that can be done with the search in force, in the menu of views. */
  viewItems?: (view: ListView) => ReactNode;
  histogram?: HistogramRoute;
  groups?: { route: GroupsRoute; fields: FieldOf<List>[] };
  /** The colour of each value of the list's `breakdown`, in its histogram and its groups. */
  tones?: Record<string, Tone>;
  /** The search that the list opens on, the word for its rows ("214 open"), and where they come from. */
  opensOn?: { q: string; adjective: string; whenEmpty?: string };
  /** What the upstream is asked for, if the rows are derived from that: "patches". */
  source?: string;
  /** What an empty list means, if not simply that no rows have arrived yet. */
  whenEmpty?: { title: string; text: string };
  /** Confines the list to the rows that meet a term, whatever is typed, and perhaps to one account. */
  pin?: Pin;
  /** The age, in milliseconds, past which "updated … ago" turns into a warning. */
  oldAfter: number;
  /** A record's full page, if it has one. `item` is given if its row is loaded. */
  pathOf?: (key: { account: string; id: string }, item?: Item) => string | undefined;
}

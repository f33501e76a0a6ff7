import { hashKey } from "@tanstack/react-query";
import { useEffect, useEffectEvent, useMemo, useRef, useState } from "react";
import { readKeys } from "@/lib/client/list-reads";
import { fromKey } from "@/lib/client/stable-list";
import { keyOf, type RecordKey } from "@/lib/model/lists/list";
import { messageOf } from "@/lib/model/problem";
import type { GridDefinition } from "./grid-definition";
import {
  excessOf,
  revisionsOf,
  surprisesIn,
  ticksOf,
  withGroup,
  type Revisions,
  type Ticks,
} from "./selection";
import { useListUrl } from "./use-list-url";

interface State {
  /** Identifies this selection, so that a late response is not added to the next one. */
  token: symbol;
  ticks: Ticks;
  /** What the person saw of each record, in a list whose records have revisions. */
  revisions: Revisions;
  notes: string[];
  reads: number;
}

interface Matching {
  q: string;
  /** The count that the person saw. */
  shown?: number;
  /** Adds them as this group. Without one, they replace the selection. */
  group?: string;
}

export interface Selection extends Pick<State, "ticks" | "revisions" | "notes"> {
  /** Exactly what is to be acted on. */
  targets: RecordKey[];
  isReading: boolean;
  /** Why it cannot be acted on now. */
  disabledReason: string | false;
  /** For a page that finds the records by itself. */
  replace: (records: RecordKey[]) => void;
  /** Freezes the keys of what matches now. */
  selectMatching: (matching: Matching) => void;
  change: (change: (ticks: Ticks) => Ticks, shown?: Revisions) => void;
  clear: () => void;
}

function stateOf(records: RecordKey[]): State {
  return {
    token: Symbol(),
    ticks: ticksOf(records.map(keyOf)),
    revisions: new Map(),
    notes: [],
    reads: 0,
  };
}

/** A list's selection, which its page holds. It lasts as long as the search, account and grouping. */
export function useSelection<Item>({ route, opensOn, pin }: GridDefinition<Item>): Selection {
  const url = useListUrl(route.list, opensOn?.q, pin);
  const { q, account, within } = url.view;
  const [state, setState] = useState(() => stateOf([]));
  const replace = (records: RecordKey[]): void => setState(stateOf(records));

  const scope = hashKey([q, account, within, url.group]);
  const [earlierScope, setEarlierScope] = useState(scope);
  if (scope !== earlierScope) {
    setEarlierScope(scope);
    replace([]);
  }

  // A search for a selection that has been dropped would still count toward the person's limit.
  const dropped = useRef<AbortSignal>(undefined);
  useEffect(() => {
    const dropping = new AbortController();
    dropped.current = dropping.signal;
    return () => dropping.abort();
  }, [state.token]);

  function update(change: (current: State) => Partial<State>): void {
    setState((now) => (now.token === state.token ? { ...now, ...change(now) } : now));
  }

  async function selectMatching({ q, shown, group }: Matching): Promise<void> {
    update(({ reads }) => ({ reads: reads + 1 }));
    const signal = dropped.current;
    try {
      const found = await readKeys(route, { q, account, within }, signal);
      const keys = found.items.map(keyOf);
      const excess = excessOf(found.total);
      update(({ ticks, revisions }) => {
        if (excess) return { notes: [excess] };
        const next = group === undefined ? ticksOf(keys) : withGroup(ticks, group, keys);
        const earlier: Revisions = group === undefined ? new Map() : revisions;
        const revisionOf = (key: string): number | undefined =>
          found.revisions[fromKey(key).account];
        return {
          ticks: next,
          revisions: revisionsOf(next, earlier, revisionOf),
          notes: surprisesIn(found, shown),
        };
      });
    } catch (error) {
      if (!signal?.aborted)
        update(() => ({ notes: [`They could not be selected. ${messageOf(error)}`] }));
    }
    update(({ reads }) => ({ reads: reads - 1 }));
  }

  const obeyLink = useEffectEvent(() => {
    url.forgetSelectAll();
    void selectMatching({ q });
  });
  useEffect(() => {
    // oxlint-disable-next-line react/set-state-in-effect -- it starts a read, and counts it
    if (url.asksSelectAll) obeyLink();
  }, [url.asksSelectAll]);

  const { ticks, revisions, notes, reads } = state;
  const targets = useMemo(() => Array.from(ticks.keys, fromKey), [ticks]);
  const lack = targets.length === 0 && "Nothing is selected.";
  return {
    ticks,
    revisions,
    notes,
    targets,
    isReading: reads > 0,
    disabledReason: reads > 0 ? "Still selecting…" : (excessOf(targets.length) ?? lack),
    replace,
    selectMatching: (matching) => void selectMatching(matching),
    change: (change, shown) =>
      update((current) => {
        const next = change(current.ticks);
        return {
          ticks: next,
          revisions: revisionsOf(next, current.revisions, (key) => shown?.get(key)),
        };
      }),
    clear: () => replace([]),
  };
}

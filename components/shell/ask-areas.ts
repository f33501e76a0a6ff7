import { searchErrorOf } from "@/lib/client/request";
import type { ListPage } from "@/lib/model/lists/list";
import type { Permission } from "@/lib/model/people/people";
import { messageOf } from "@/lib/model/problem";
import { carriesOver } from "@/lib/model/search/edit";
import { searchesFor, type ListSearch } from "@/lib/model/search/everywhere";
import type { SearchInput } from "@/lib/model/search/recognise";
import { SECOND } from "@/lib/model/time/time";
import { areas, type Match } from "./palette-areas";

const MATCHES_SHOWN = 4;
/** How long a slow list may hold up the next. */
const PATIENCE = SECOND;
const GIVE_UP_AFTER = 15 * SECOND;

export type Answer = ListSearch &
  (
    | { page: ListPage<Match> }
    | { failure: string }
    /** The list does not understand the search, and this is why. */
    | { fault: string }
  );

/** Leaves out the lists that the person may not read, and those that lack a field of the search. */
export function questionsFor(sought: SearchInput, permissions: Permission[]): ListSearch[] {
  const permitted = searchesFor(sought).filter(({ area }) =>
    permissions.some((held) => held === areas[area].route.permission),
  );
  if (sought.kind !== "text") return permitted;
  const fitting = permitted.filter(({ area, q }) => carriesOver(q, areas[area].route.list));
  // If it fits none, their refusals say what is wrong with it.
  return fitting.length > 0 ? fitting : permitted;
}

async function ask(
  question: ListSearch,
  account: string | undefined,
  cancelled: AbortSignal,
): Promise<Answer> {
  const late = AbortSignal.timeout(GIVE_UP_AFTER);
  const query = { q: question.q, account, limit: MATCHES_SHOWN };
  try {
    const page = await areas[question.area].find(query, AbortSignal.any([cancelled, late]));
    return { ...question, page };
  } catch (error) {
    const fault = searchErrorOf(error);
    if (fault) return { ...question, fault };
    return { ...question, failure: late.aborted ? "It took too long." : messageOf(error) };
  }
}

/**
 * Asks one list after another. SQLite would answer them in turn anyway, and cannot be stopped once
 * it has begun; this way, the next key spares it all the rest.
 */
export async function askInTurn(
  questions: ListSearch[],
  account: string | undefined,
  cancelled: AbortSignal,
  onAnswer: (answer: Answer) => void,
): Promise<void> {
  for (const question of questions) {
    if (cancelled.aborted) return;
    const answered = ask(question, account, cancelled).then((answer) => {
      if (!cancelled.aborted) onAnswer(answer);
    });
    await Promise.race([answered, new Promise((resolve) => setTimeout(resolve, PATIENCE))]);
  }
}

import { isProblem, Problem, problem, problemBody, invalidReasonOf } from "@/lib/model/problem";
import { endSentence } from "@/lib/model/text/words";
import { SECOND } from "@/lib/model/time/time";

async function failureOf(response: Response): Promise<Problem> {
  const body = problemBody.safeParse(await response.json().catch(() => null));
  if (body.success) return new Problem(body.data);
  return problem(503, `Parapet cannot be reached: something answered ${response.status} for it.`);
}

const unanswered = new Set<Promise<Response>>();

export function pendingRequests(): Promise<Response>[] {
  return [...unanswered];
}

/** If the page is still open after this long, the navigation was cancelled. */
const LEAVING_TAKES = 5 * SECOND;

/** Browsers abort a page's requests when it unloads. That must not be shown as an outage. */
async function fetchUnlessLeaving(url: string, init?: RequestInit): Promise<Response> {
  let leftAt = -Infinity;
  const onLeaving = (): void => void (leftAt = performance.now());
  const ended = new AbortController();
  if (typeof window !== "undefined" && init?.method !== "GET")
    for (const event of ["beforeunload", "pagehide"])
      window.addEventListener(event, onLeaving, { signal: ended.signal });
  try {
    return await fetch(url, init);
  } catch (error) {
    const wait = leftAt + LEAVING_TAKES - performance.now();
    if (wait > 0) await new Promise((resolve) => setTimeout(resolve, wait));
    throw error;
  } finally {
    ended.abort();
  }
}

/** Fetches from Parapet. Every failure is thrown as a problem that a person can read. */
export async function request(url: string, init?: RequestInit): Promise<Response> {
  const asked = fetchUnlessLeaving(url, init);
  unanswered.add(asked);
  const response = await asked
    .finally(() => unanswered.delete(asked))
    .catch(() => {
      throw problem(
        503,
        "Parapet cannot be reached. Check your connection, and that it is running.",
      );
    });
  if (!response.ok) throw await failureOf(response);
  return response;
}

export function statusOf(error: unknown): number | undefined {
  return isProblem(error) ? error.body.status : undefined;
}

/** True if asking again might help. */
export function isTransient(error: unknown): boolean {
  return (statusOf(error) ?? 0) >= 500;
}

/** What is wrong with the search, as a sentence, if that is why a list was refused. */
export function searchErrorOf(error: unknown): string | null {
  if (!isProblem(error) || error.body.field !== "q") return null;
  const reason = invalidReasonOf(error);
  return endSentence(reason === undefined ? error.message : `Search: ${reason}`);
}

import { isProblem, Problem, problem, problemBody } from "@/lib/model/problem";

async function failureOf(response: Response): Promise<Problem> {
  const body = problemBody.safeParse(await response.json().catch(() => null));
  if (body.success) return new Problem(body.data);
  return problem(503, `Parapet cannot be reached: something answered ${response.status} for it.`);
}

const unanswered = new Set<Promise<Response>>();

export function unansweredRequests(): Promise<Response>[] {
  return [...unanswered];
}

/** Fetches from Parapet. Every failure is thrown as a problem that a person can read. */
export async function request(url: string, init?: RequestInit): Promise<Response> {
  const asked = fetch(url, init);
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
export function searchFaultOf(error: unknown): string | null {
  if (!isProblem(error) || error.body.field !== "q") return null;
  return error.message.replace(/^q:/, "Search:").replace(/(?<![.?])$/, ".");
}

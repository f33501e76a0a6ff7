import { deviceList } from "@/lib/model/devices/device-list";
import { invalid, isProblem, invalidReasonOf } from "@/lib/model/problem";
import { mentions, parseSearch, type Search } from "@/lib/model/search/parse";

/** The search for an account's protected devices, or why it cannot be run. */
export function parseProtectedSearch(
  q: string,
  now: number,
): { search: Search } | { error: string } {
  try {
    const search = parseSearch(q, deviceList, { now, me: "" });
    // Renaming the account would otherwise leave its devices unprotected.
    if (mentions(search, "account"))
      throw invalid("q", "leave out account:, because the search covers only this account");
    return { search };
  } catch (error) {
    if (!isProblem(error)) throw error;
    return { error: invalidReasonOf(error) ?? error.message };
  }
}

export function protectedSearchError(q: string, now: number): string | null {
  const parsed = parseProtectedSearch(q, now);
  return "error" in parsed ? parsed.error : null;
}

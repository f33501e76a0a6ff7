import { problem } from "@/lib/model/problem";
import type { Settings } from "@/lib/server/core/settings";

/** A browser sends the cookie along with a request from any site, but names that site. */
export function checkOrigin({ origins }: Settings, headers: Headers): void {
  const origin = headers.get("origin");
  if (origin === null) {
    throw problem(
      403,
      "A change made with the sign-in cookie needs an Origin header. Scripts use an API token.",
    );
  }
  if (!origins.includes(origin)) {
    const advice = "Open it there, or set PARAPET_URL to the address that people use.";
    throw problem(
      403,
      `This request came from another origin than Parapet's, ${origins[0]}. ${advice}`,
    );
  }
}

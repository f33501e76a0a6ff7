const origin = "http://parapet.invalid";

/** The path that was asked for, or `/` if a browser would take it to another site. */
export function localPath(asked: unknown): string {
  if (typeof asked !== "string" || !asked.startsWith("/") || !URL.canParse(asked, origin)) {
    return "/";
  }
  const url = new URL(asked, origin);
  const isLocal = url.origin === origin && !url.pathname.startsWith("//");
  return isLocal ? url.pathname + url.search : "/";
}

export function signInPath(returnTo: string): string {
  return returnTo === "/" ? "/login" : `/login?next=${encodeURIComponent(returnTo)}`;
}

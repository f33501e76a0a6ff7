import type { ReactNode } from "react";

export const metadata = { title: "Not found" };

/** `[...unknown]` takes people's wrong URLs. This stays bare, as every page loads what it imports. */
export default function NotFound(): ReactNode {
  return (
    <main className="px-6 py-20 text-center">
      <h1 className="text-lead font-semibold">There is no such page</h1>
      <a href="/" className="text-accent underline">
        Go to the start page
      </a>
    </main>
  );
}

import { distance } from "fastest-levenshtein";
import type { LucideIcon } from "lucide-react";
import type { Permission } from "@/lib/model/people/people";
import { fold } from "@/lib/model/search/fold";
import { pagesFor, permitted } from "./pages";
import { tabsOf, type NamedTab } from "./tabs";

/** A page or one of its tabs. */
export interface Destination {
  label: string;
  /** The page that a tab belongs to. */
  within?: string;
  path: string;
  icon: LucideIcon;
}

/** The pages, and then their tabs. */
export function destinationsFor(permissions: Permission[]): Destination[] {
  const pages = pagesFor(permissions);
  const tabs: Record<string, NamedTab[]> = tabsOf;
  const theirTabs = pages.flatMap(({ label: within, path, icon }) =>
    permitted(tabs[path] ?? [], permissions)
      .filter(({ label }) => label !== within)
      .map(({ label, path }) => ({ label, within, path, icon })),
  );
  return [...pages, ...theirTabs];
}

/** Each word typed must begin a word of the name. A tab is not found by its page's name alone. */
export function destinationsNamed(typed: string, permissions: Permission[]): Destination[] {
  const words = fold(typed).split(" ").filter(Boolean);
  if (words.length === 0) return pagesFor(permissions);
  const begins = (name: string) => (word: string) => ` ${fold(name)}`.includes(` ${word}`);
  return destinationsFor(permissions).filter(
    ({ label, within = "" }) =>
      words.some(begins(label)) && words.every(begins(`${within} ${label}`)),
  );
}

const MOST_SLIPS = 2;

/** The page that a wrong path probably meant: it or its prefix matches, with up to two typos. */
export function nearestDestination(
  path: string,
  permissions: Permission[],
): Destination | undefined {
  const parts = path.toLowerCase().split("/").filter(Boolean);
  const candidates = destinationsFor(permissions).filter((one) => one.path !== "/");
  for (let length = Math.min(parts.length, 2); length > 0; length -= 1) {
    const beginning = `/${parts.slice(0, length).join("/")}`;
    const slips = (one: Destination): number => distance(one.path, beginning);
    const [nearest] = candidates.toSorted((a, b) => slips(a) - slips(b));
    if (nearest && slips(nearest) <= MOST_SLIPS) return nearest;
  }
  return undefined;
}

// Vitest runs this once: copying a migrated PostgreSQL database is quicker than migrating each.
import type { TestProject } from "vitest/node";
import { readSettings } from "@/lib/server/core/settings";
import { openStorage } from "@/lib/server/core/storage";
import { freshStorage } from "./storage";

declare module "vitest" {
  interface ProvidedContext {
    templateDatabase?: string;
  }
}

export async function setup(project: TestProject) {
  const storage = await freshStorage();
  const { db } = await openStorage(readSettings(storage.env), Date.now());
  await db.destroy();
  project.provide("templateDatabase", storage.database);
  return storage.remove;
}

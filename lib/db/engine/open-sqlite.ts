import type Sqlite from "better-sqlite3";

/**
 * Version 13 ships its binaries, but needs Node-API 10, which came with Node 22.14. Version 12
 * serves older ones. Both are optional, so that neither can fail an install that does not need it.
 */
const sqlitePackage = Number(process.versions.napi) >= 10 ? "better-sqlite3-13" : "better-sqlite3";

export function openSqlite(file: string, options?: Sqlite.Options): Sqlite.Database {
  // Not imported, or the bundlers would want both packages.
  const load = process.getBuiltinModule("module").createRequire(import.meta.url);
  try {
    // oxlint-disable-next-line typescript/no-unsafe-assignment -- both have this interface
    const Database: typeof Sqlite = load(sqlitePackage);
    return new Database(file, options);
  } catch (error) {
    const code = error instanceof Error && "code" in error ? error.code : undefined;
    if (code !== "MODULE_NOT_FOUND" && code !== "ERR_DLOPEN_FAILED") throw error;
    throw new Error(
      `SQLite (${sqlitePackage}) is not installed for Node ${process.versions.node} on this system (${code}). Install Parapet again with this Node, and with npm's optional packages. Before Node 22.14, that needs Python, make and a C++ compiler`,
      { cause: error },
    );
  }
}

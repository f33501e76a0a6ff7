import { existsSync, readFileSync } from "node:fs";
import { userInfo } from "node:os";
import { parseEnv } from "node:util";
import type { Environment } from "@/lib/server/core/settings";

const proxyVariables = ["HTTPS_PROXY", "NO_PROXY"];

/** The environment variables, which override those in the working folder's `.env` file. */
export function readEnvironment(): Environment {
  // The decoder drops the byte order mark that Windows editors add.
  const file: Environment = existsSync(".env")
    ? parseEnv(new TextDecoder().decode(readFileSync(".env")))
    : {};
  // The HTTP client reads these for itself.
  for (const name of proxyVariables) if (file[name]) process.env[name] ??= file[name];
  return { ...file, ...process.env };
}

export function systemUser(): string {
  try {
    return userInfo().username;
  } catch {
    // A container may run as a user id that has no name.
    return "unknown";
  }
}

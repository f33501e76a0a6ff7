/** @type {import("next").NextConfig} */
export default {
  poweredByHeader: false,
  devIndicators: false,
  serverExternalPackages: ["better-sqlite3", "pg", "pino", "undici"],
  // `npm run typecheck` does this; leaving it out here halves the wait for `npm run demo`.
  typescript: { ignoreBuildErrors: true },
  // A route loads when it is first asked for, so the console answers sooner after a start.
  experimental: { preloadEntriesOnStart: false },
};

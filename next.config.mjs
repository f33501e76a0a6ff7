/** @type {import("next").NextConfig} */
export default {
  poweredByHeader: false,
  devIndicators: false,
  serverExternalPackages: ["better-sqlite3", "pg", "pino", "undici"],
  // `npm run typecheck` does this; leaving it out here halves the wait for `npm run demo`.
  typescript: { ignoreBuildErrors: true },
};

const { CI, NODE_ENV } = process.env;

/** @type {import("next").NextConfig} */
export default {
  poweredByHeader: false,
  devIndicators: false,
  serverExternalPackages: ["pg", "pino", "piscina", "undici"],
  // `npm run typecheck` does this; leaving it out here halves the wait for `npm run demo`.
  typescript: { ignoreBuildErrors: true },
  // Left to guess, Turbopack takes any folder above that has a lock file.
  turbopack: { root: import.meta.dirname },
  // An installed copy may be read-only, and the optimiser would keep its cache there.
  images: { unoptimized: true },
  experimental: {
    // A route loads when it is first asked for, so the console answers sooner after a start.
    preloadEntriesOnStart: false,
    isrFlushToDisk: false,
    // Together these are a quarter of a build. Nothing reads a build's maps, and CI builds only once.
    turbopackSourceMaps: NODE_ENV === "development",
    turbopackFileSystemCacheForBuild: !CI,
    // Few large scripts, each minified as a whole, compress better than many small ones.
    turbopackMinifyBeforeChunking: false,
    turbopackChunking: { minChunkSize: 330_000, maxMergeChunkSize: 1_000_000 },
  },
};

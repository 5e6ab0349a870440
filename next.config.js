/** @type {import('next').NextConfig} */
export default {
  // A second folder lets a new build be made while a server still reads the old one.
  distDir: process.env.LANSHAN_NEXT_DIR ?? '.next',
  // `npm run typecheck` checks the whole project, so the first `npm start` need not.
  typescript: { ignoreBuildErrors: true, tsconfigPath: 'app/tsconfig.json' },
  images: { unoptimized: true },
  // A package left out of the bundle is reached by a link in the build, which `npm pack` drops.
  bundlePagesRouterDependencies: true,
  generateEtags: false,
  poweredByHeader: false,
  agentRules: false,
  experimental: { agentUpgrade: false },
  turbopack: { root: import.meta.dirname },
}

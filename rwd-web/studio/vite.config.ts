import { defineConfig } from "vite";
import { compression } from "vite-plugin-compression2";

export default defineConfig({
  // Relative, because the service may live under a base path.
  base: "./",
  plugins: [compression({ algorithms: ["brotliCompress", "gzip"], include: /\.(js|css|svg)$/ })],
  // The policy allows no `data:` address, so nothing is inlined.
  build: { assetsInlineLimit: 0, modulePreload: { polyfill: false }, target: "es2023" },
});

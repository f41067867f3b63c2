export default {
  base: "./",
  oxc: { jsx: { runtime: "automatic", importSource: "preact" } },
  build: { outDir: "../src/tablejudge/host/http/client", emptyOutDir: true, chunkSizeWarningLimit: 900 },
};

/** A step of the build: makes the small font of symbols that src/fonts.css names, and ships every font's licence. */
import { globSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import subsetFont from "subset-font";
import type { Plugin } from "vite";

const PACKAGES = [
  "@fontsource-variable/inter",
  "@fontsource/oswald",
  "@fontsource/roboto-mono",
  "dejavu-fonts-ttf",
];
/** The same range as in src/fonts.css: arrows, shapes and dingbats. */
const SYMBOL = /[\u2190-\u2bff]/g;
/** What players' card lists put between a name and an identity. */
const DIAMONDS = "◊◇◆♦♢⋄";

export const fonts: Plugin = {
  name: "fonts",
  async buildStart() {
    const source = globSync("src/**/*.{ts,tsx,css}").map((path) => readFileSync(path, "utf8")).join("");
    const whole = readFileSync("node_modules/dejavu-fonts-ttf/ttf/DejaVuSans.ttf");
    const used = DIAMONDS + source.match(SYMBOL)!.join("");
    mkdirSync("dist", { recursive: true });
    writeFileSync("dist/symbols.woff2", await subsetFont(whole, used, { targetFormat: "woff2" }));
  },
  generateBundle() {
    const licences = PACKAGES.map((name) => `${name}\n\n${readFileSync(`node_modules/${name}/LICENSE`)}`);
    this.emitFile({ type: "asset", fileName: "font-licences.txt", source: licences.join("\n\n\n") });
  },
};

// Compiles a style sheet for the oldest browsers, and refuses what can't be compiled away.

import { transform } from "lightningcss";
import { complaint, FLOOR, refuse, support } from "./floor.mjs";

const targets = Object.fromEntries(
  Object.entries(FLOOR).map(([browser, version]) => {
    const [major, minor = 0] = version.split(".");
    return [browser, (major << 16) | (minor << 8)];
  }),
);

function featuresOf(compiled) {
  const { css } = support();
  const text = compiled.replaceAll(/"[^"]*"|url\([^)]*\)/g, "");
  const all = (pattern, within = text) => [...within.matchAll(pattern)].map((m) => m.slice(1));
  const functions = Object.assign({}, ...Object.values(css.types), css.types);
  const selectors = all(/([^{};]+)\{/g).join(" ");
  return [
    ...all(/@([\w-]+)/g).map(([name]) => [`@${name}`, css["at-rules"][name]]),
    ...all(/:([\w-]+)/g, selectors).map(([name]) => [`:${name}`, css.selectors[name]]),
    ...all(/[{;]([\w-]+):([^;{}]*)(?=[;}])/g).flatMap(([property, value]) => [
      [property, css.properties[property]],
      ...all(/([\w-]+)\(/g, value).map(([name]) => [`${name}()`, functions[name]]),
      ...value.split(" ").map((word) => [`${property}: ${word}`, css.properties[property]?.[word]]),
    ]),
  ];
}

export function compileStyles(filename, code) {
  const compiled = String(transform({ filename, code, targets, minify: true }).code);
  const complaints = featuresOf(compiled).map((feature) => complaint(...feature));
  refuse([...new Set(complaints)].filter(Boolean).map((text) => `${filename}: ${text}`));
  return compiled;
}

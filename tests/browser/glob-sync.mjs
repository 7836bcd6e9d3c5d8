// The conformance suite imports fs.globSync, which Node 20 lacks, and which its server scenarios never call.

import { register } from "node:module";
import { isMainThread } from "node:worker_threads";

const FS = `data:text/javascript,export * from "node:fs"; export { default } from "node:fs"; export const globSync = null;`;

if (isMainThread) register(import.meta.url);

export function resolve(name, context, next) {
  const isSuite = name === "fs" && context.parentURL?.includes("/conformance/dist/");
  return isSuite ? { url: FS, shortCircuit: true } : next(name, context);
}

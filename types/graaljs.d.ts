// GraalJS's own globals that the scripts here use. Leave this file out beside TypeScript's "dom" library or Node's types.

declare const console: Record<"log" | "info" | "warn" | "error", (...values: unknown[]) => void>;
declare const Polyglot: { eval(language: string, source: string): any };
/** Ends a script of `gleba js` with an exit status. */
declare function quit(status?: number): never;

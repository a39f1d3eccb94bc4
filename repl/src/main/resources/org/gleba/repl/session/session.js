// JavaScript's side of a session: mirroring Gleba's names, looking at names, and writing results.
"use strict";

// oxlint-disable-next-line no-unused-expressions -- The object is the value of this file.
(() => {
  const MOST_ITEMS = 100;
  const MOST_DEPTH = 3;

  /** @type {(owner: any, name: string) => PropertyDescriptor | undefined} */
  const own = (owner, name) => Object.getOwnPropertyDescriptor(owner, name);

  const agreed = new Map(Object.keys(globalThis).map((name) => [name, own(globalThis, name)?.value]));

  /** A value and its prototypes. @type {(value: unknown) => object[]} */
  function chain(value) {
    const links = [];
    for (let link = value === undefined || value === null ? null : Object(value); link; link = Object.getPrototypeOf(link)) {
      links.push(link);
    }
    return links;
  }

  /** Calls no getter. @type {(path: string) => any} */
  function resolve(path) {
    /** @type {unknown} */
    let value = globalThis;
    for (const name of path ? path.split(".") : []) {
      value = chain(value).map((link) => own(link, name)).find(Boolean)?.value;
    }
    return value;
  }

  /** @type {(value: any, depth: number) => string} */
  function written(value, depth) {
    if (typeof value === "string") return JSON.stringify(value);
    if (typeof value === "bigint") return `${value}n`;
    if (typeof value === "function") return `[Function ${value.name}]`;
    if (typeof value !== "object" || value === null) return String(value);
    const listed = Array.isArray(value) || value instanceof Map || value instanceof Set || ArrayBuffer.isView(value);
    if (!(Symbol.iterator in value && listed) && value.toString && value.toString !== Object.prototype.toString) {
      return String(value);
    }
    if (depth > MOST_DEPTH) return "...";
    const items = [];
    for (const item of Symbol.iterator in value && listed ? /** @type {any} */ (value) : Object.entries(value)) {
      if (items.length === MOST_ITEMS) {
        items.push("...");
        break;
      }
      items.push(listed ? written(item, depth + 1) : `${item[0]}: ${written(item[1], depth + 1)}`);
    }
    const kind = value.constructor?.name ?? "Object";
    return (kind === "Object" || kind === "Array" ? "" : `${kind} `) + (listed ? `[${items.join(", ")}]` : `{${items.join(", ")}}`);
  }

  return {
    /** @type {(name: string, value: unknown) => void} */
    put(name, value) {
      if (!Reflect.defineProperty(globalThis, name, { value, writable: true, enumerable: true, configurable: true })) {
        Reflect.set(globalThis, name, value);
      }
      agreed.set(name, own(globalThis, name)?.value);
    },
    changes() {
      const changed = [];
      for (const name of Object.keys(globalThis)) {
        const value = own(globalThis, name)?.value;
        if (!Object.is(value, agreed.get(name))) {
          agreed.set(name, value);
          changed.push([name, value, typeof value !== "function"]);
        }
      }
      return changed;
    },
    /** @type {(path: string) => string[]} */
    members(path) {
      const links = chain(resolve(path)).filter((link) => !Array.isArray(link) || link === Array.prototype);
      return links.filter((link) => !ArrayBuffer.isView(link)).flatMap(Object.getOwnPropertyNames).filter((name) => /^[\p{L}_$]/u.test(name));
    },
    /** @type {(path: string) => string} */
    about(path) {
      const value = resolve(path);
      if (typeof value !== "function") return value === undefined ? "" : `${path}: ${typeof value}`;
      return path + (/\([^)]*\)/.exec(Function.prototype.toString.call(value))?.[0] ?? "()");
    },
    /** @type {(value: unknown) => string} */
    describe: (value) => written(value, 0),
  };
})();

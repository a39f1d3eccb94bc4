// Makes the global `gleba`. Gleba's values are not wrapped: what JavaScript needs beyond their own members lies on
// GraalJS's prototypes for foreign values, where other languages' values do not see it.
"use strict";

/**
 * @param {any} builtins Gleba's namespace
 * @param {(value: unknown) => boolean} isOwn whether a value is Gleba's
 * @param {unknown} foreignBoolean leads to the prototype of a bool buffer with no axes
 */
// oxlint-disable-next-line no-unused-expressions -- The function is the value of this file.
(builtins, isOwn, foreignBoolean) => {
  const host = builtins.$host;
  const [index, setIndex, slice, str] = [host.index, host.set_index, host.slice, host.str];
  const BufferType = host.type("buffer");

  const BINARY = {
    add: "+", sub: "-", mul: "*", div: "/", floordiv: "//", mod: "%", pow: "**", matmul: "@",
    and: "&", or: "|", xor: "^", shl: "<<", shr: ">>",
    eq: "==", ne: "!=", lt: "<", le: "<=", gt: ">", ge: ">=",
  };
  const UNARY = { neg: "-", not: "~" };

  /** @type {Record<string, string | undefined>} */
  const TYPED_ARRAYS = {
    bool: "Uint8Array", i8: "Int8Array", u8: "Uint8Array", i16: "Int16Array", u16: "Uint16Array",
    i32: "Int32Array", u32: "Uint32Array", i64: "BigInt64Array", u64: "BigUint64Array",
    f16: "Float16Array", f32: "Float32Array", f64: "Float64Array",
  };

  /** @type {(kind: "type" | "value", message: string) => Error} */
  const refusal = (kind, message) => Object.assign(new (kind === "type" ? TypeError : RangeError)(message), { kind });

  /** @type {(text: string) => unknown} */
  function parseSubscript(text) {
    const parts = text.split(":").map((part) => part.trim());
    if (parts.length > 3 || !text.trim() || !parts.every((part) => /^([+-]?\d+)?$/.test(part))) {
      throw refusal("value", `'${text}' is not a subscript; write an index or a slice, such as "2" or "1:-1:2"`);
    }
    const [start, stop, step] = parts.map((part) => (part ? BigInt(part) : null));
    return parts.length === 1 ? start : slice(start, stop, step);
  }

  /** @type {(given: unknown[]) => unknown[]} */
  function subscripts(given) {
    const all = [];
    for (const each of given) {
      all.push(...(typeof each === "string" ? each.split(",").map(parseSubscript) : [each]));
    }
    return all;
  }

  /** @type {Record<PropertyKey, (this: any, ...values: any[]) => unknown>} */
  const bufferMethods = {
    get(...at) {
      return index(this, ...subscripts(at));
    },
    set(value, ...at) {
      setIndex(this, value, ...subscripts(at));
      return this;
    },
    to_typed_array() {
      const TypedArray = Reflect.get(globalThis, TYPED_ARRAYS[this.dtype.name] ?? "");
      if (!TypedArray) {
        throw refusal("type", `no typed array holds ${this.dtype.name}; use astype or view first`);
      }
      const array = new TypedArray(this.size);
      this.read_into(array.buffer);
      return array;
    },
    // Without this, `b * 2` would be NaN.
    [Symbol.toPrimitive](hint) {
      if (hint === "number") {
        throw refusal("type", "JavaScript's operators do not work on a buffer; use methods such as add, mul and lt");
      }
      return str(this);
    },
  };
  for (const [name, symbol] of Object.entries(BINARY)) {
    const operator = host.binary(symbol);
    bufferMethods[name] = function (other) {
      if (arguments.length !== 1) {
        throw refusal("type", `${name} takes 1 argument, not ${arguments.length}`);
      }
      return operator(this, other);
    };
  }
  for (const [name, symbol] of Object.entries(UNARY)) {
    const operator = host.unary(symbol);
    bufferMethods[name] = function () {
      return operator(this);
    };
  }

  /**
   * Gives a method to those foreign values of the samples' sorts that pass a test.
   *
   * @type {(samples: unknown[], applies: (value: any) => boolean, key: PropertyKey, method: unknown) => void}
   */
  function extend(samples, applies, key, method) {
    for (const prototype of new Set(samples.map(Object.getPrototypeOf))) {
      const inherited = Object.getPrototypeOf(prototype);
      Object.defineProperty(prototype, key, {
        configurable: true,
        get() {
          return applies(this) ? method : inherited[key];
        },
      });
    }
  }

  const [list, bigInt] = [host.list(), builtins.pow(2, 64)];
  for (const key of Reflect.ownKeys(bufferMethods)) {
    extend([list, bigInt, foreignBoolean, builtins], (value) => value instanceof BufferType, key, bufferMethods[key]);
  }
  extend([list, bigInt, foreignBoolean, builtins, host.map(), str], isOwn, "toString", /** @this {unknown} */ function () {
    return str(this);
  });

  /** @type {<T>(work: () => T, finish: () => void) => T} */
  function finishing(work, finish) {
    try {
      return work();
    } finally {
      finish();
    }
  }

  /** @type {(name: string, work: unknown) => void} */
  function requireFunction(name, work) {
    if (typeof work !== "function") {
      throw refusal("type", `${name} takes a value and a function`);
    }
  }

  const gleba = {
    /** @type {(source: string) => unknown} */
    eval(source) {
      if (typeof source !== "string") {
        throw refusal("type", `the source of eval must be a string, not ${typeof source}`);
      }
      return Polyglot.eval("gleba", source);
    },
    /** @type {(start?: number, stop?: number, step?: number) => unknown} */
    slice: (start, stop, step) => slice(start, stop, step),
    /** @type {(value: unknown, work: (value: unknown) => unknown) => unknown} */
    with(value, work) {
      requireFunction("with", work);
      return finishing(() => work(value), host.enter(value));
    },
    /** @type {(value: {close(): void}, work: (value: unknown) => unknown) => unknown} */
    use(value, work) {
      requireFunction("use", work);
      if (typeof value?.close !== "function") {
        throw refusal("type", "use takes a value that can be closed");
      }
      return finishing(() => work(value), () => value.close());
    },
  };

  // A built-in is made only when it is first wanted.
  for (const name of host.names(builtins)) {
    Object.defineProperty(gleba, name, {
      configurable: true,
      enumerable: true,
      get() {
        const value = name === "gleba" ? gleba : builtins[name];
        Object.defineProperty(gleba, name, { value });
        return value;
      },
    });
  }
  Object.defineProperty(globalThis, "gleba", { value: gleba, configurable: true, writable: true });
  return gleba;
};

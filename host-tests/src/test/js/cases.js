// The cases of JsLayerTest. They are type-checked too, which tests gleba.d.ts.

const { buffer, zeros, arange, f32, i32, i64 } = gleba;

/** @type {(got: unknown, want: unknown) => void} */
function same(got, want) {
  const [a, b] = [got, want].map((value) => JSON.stringify(value));
  if (a !== b) {
    throw new Error(`got ${a}, not ${b}`);
  }
}

/** @type {(kind: gleba.ErrorKind, part: string, work: () => unknown) => gleba.Error} */
function fails(kind, part, work) {
  try {
    work();
  } catch (caught) {
    const error = /** @type {gleba.Error} */ (caught);
    same([caught instanceof Error, error.kind, error.message.includes(part) || error.message], [true, kind, true]);
    return error;
  }
  throw new Error(`no ${kind} error`);
}

/** @type {gleba.Kernel} */
const scale = gleba.eval("kernel scale(a: f32, x: f32[]) { x[global_id.x] *= a }\nscale");

const cases = {
  "an object gives named arguments"() {
    const x = arange(4, { dtype: f32 });
    scale(2, x, { threads: 3 });
    same(x.to_list(), [0, 2, 4, 3]);
    same(x.reshape([2, 2]).sum({ axis: 1 }).to_list(), [2, 7]);
    // @ts-expect-error
    fails("type", "thread", () => scale(2, x, { thread: 3 }));
  },

  "typed arrays go in and out at their offsets"() {
    const all = Float32Array.of(1, 2, 3, 4, 5, 6);
    const b = buffer(all.subarray(1, 3));
    same([b.dtype.name, ...b], ["f32", 2, 3]);
    b.read_into(all.subarray(4));
    same([...all], [1, 2, 3, 4, 2, 3]);
    same([...buffer(new DataView(all.buffer, 8, 8), { dtype: f32 })], [3, 4]);
    same([...new Float32Array(b.read_into(new ArrayBuffer(8)))], [2, 3]);
  },

  "each typed array comes back as itself"() {
    const types = [Int8Array, Uint8Array, Int16Array, Uint16Array, Int32Array, Uint32Array];
    const arrays = [...types, Float16Array, Float32Array, Float64Array].map((type) => new type([1, -2, 3]));
    for (const array of [...arrays, BigInt64Array.of(-(2n ** 63n)), BigUint64Array.of(2n ** 64n - 1n), new Int8Array()]) {
      const back = buffer(array).to_typed_array();
      same([back.constructor.name, back.join()], [array.constructor.name, array.join()]);
    }
    same(arange(4).reshape([2, 2]).T.to_typed_array().join(), "0,2,1,3");
    same(arange(3).gt(0).to_typed_array().join(), "0,1,1");
    fails("type", "bf16", () => zeros(1, gleba.bf16).to_typed_array());
  },

  "large integers keep every digit"() {
    const big = 2n ** 62n + 1n;
    same(BigInt(buffer([big], i64)[0]) === big, true);
    same(BigInt(gleba.eval("fn(n) => n * n")(big)) === big * big, true);
    fails("value", "i32", () => buffer([big], i32));
  },

  "methods stand for operators"() {
    const x = arange(1, 4);
    same([x.add(x).mul(2).sub(1), x.pow(2).mod(4), x.neg(), x.ge(2).not()], [[3, 7, 11], [1, 0, 1], [-1, -2, -3], [true, false, false]]);
    same([x.sum().mul(2).item(), x.any().not().item(), x.matmul(x).item()], [12, false, 14]);
    same(Number(x.sum()) + 1, 7);
    fails("type", "methods such as add", () => Number(x));
    // @ts-expect-error
    fails("type", "1 argument", () => x.add());
  },

  "get and set take slices"() {
    const m = arange(6).reshape([2, 3]);
    same([m.get(1, -1), m.get(":, ::2"), m.get(0, gleba.slice(1)), m.get(m.gt(3))], [5, [[0, 2], [3, 5]], [1, 2], [4, 5]]);
    m.get(1).set(Int32Array.of(7, 8), "1:");
    m[0][0] = 9;
    same(m, [[9, 1, 2], [3, 7, 8]]);
    same(m.set(1), [[1, 1, 1], [1, 1, 1]]);
    fails("value", "not a subscript", () => m.get("1:x"));
    fails("index", "5", () => m.get(5));
  },

  "a buffer is iterable, and never stale"() {
    const x = arange(3, { dtype: f32 });
    const seen = [];
    for (const element of x) {
      seen.push(element);
      scale(2, x, { threads: 3 });
    }
    same([x.length, seen], [3, [0, 2, 8]]);
  },

  "values show as in Gleba, and others are left alone"() {
    for (const value of [arange(3), gleba.device(), f32, scale, gleba.context().memory]) {
      same(`${value}`, gleba.str(value));
    }
    same([gleba.eval("[1]").add, "add" in []], [undefined, false]);
    const javaList = Reflect.get(globalThis, "Java").type("java.util.List").of(1, 2);
    same([javaList.mul, javaList.get(1)], [undefined, 2]);
  },

  "errors have a kind and a place"() {
    const error = fails("name", "nothing", () => gleba.eval("1\nnothing"));
    same([error.line, error.column, error.report.includes(":2:1: error: ")], [2, 1, true]);
    fails("syntax", "expected", () => gleba.eval("let"));
    fails("index", "", () => {
      scale(1, zeros(2), { threads: 3 });
      gleba.context().sync();
    });
  },

  "bad input is refused"() {
    const detached = new Float32Array(2);
    detached.buffer.transfer();
    fails("value", "detached", () => buffer(detached));
    fails("value", "", () => buffer([[1, 2], [3]]));
    fails("type", "x", () => scale(2, null, { threads: 1 }));
    // @ts-expect-error
    fails("type", "string", () => gleba.eval(1));
    // @ts-expect-error
    fails("type", "closed", () => gleba.use(1, () => 0));
  },

  "callbacks are called, and their errors pass through"() {
    same(gleba.map((n) => n * 2, [1, 2]), [2, 4]);
    same(gleba.sorted(["bb", "a"], { key: (text) => text.length }), ["a", "bb"]);
    const mine = new RangeError("mine");
    let caught;
    try {
      gleba.eval("fn(f) => f()")(() => {
        throw mine;
      });
    } catch (error) {
      caught = error;
    }
    same(caught === mine, true);
  },

  "a graph replays a function's work"() {
    const b = zeros(2);
    const g = gleba.graph(() => b.fill(3));
    same(b.to_list()[0], 0);
    g({ stream: gleba.stream() });
    same(b.to_list()[0], 3);
    fails("value", "graph", () => gleba.graph(() => b.to_list()));
    g.close();
    fails("closed", "graph", () => g());
  },

  "use closes, and with restores"() {
    const kept = gleba.use(zeros(2), (b) => b);
    fails("closed", "", () => kept.to_list());
    const first = gleba.context();
    gleba.use(gleba.device().new_context(), (other) => {
      same(gleba.with(other, () => zeros(1).context === other), true);
      fails("user", "stop", () => gleba.with(other, () => gleba.eval('throw "stop"')));
      same(gleba.context() === first, true);
    });
  },
};

Object.assign(globalThis, { cases });

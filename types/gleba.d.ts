// What a script has under `gleba js`, and in a context after `gleba.install_js()`.
// Named arguments are one object after the required ones. `gleba.help(f)` says more of any function.

declare namespace gleba {
  type Num = number | bigint;
  type Shape = Num | readonly Num[];
  type Operand = Num | boolean | Buffer | Vector;
  type Nested = Operand | Struct | readonly Nested[];
  type HostArray = ArrayBufferLike | ArrayBufferView;
  type TypedArray =
    | Int8Array | Uint8Array | Int16Array | Uint16Array | Int32Array | Uint32Array
    | BigInt64Array | BigUint64Array | Float16Array | Float32Array | Float64Array;
  /** An index, a slice, a mask, indices, or Gleba's own notation, such as "1:-1, ::2". */
  type Subscript = Num | Slice | string | Buffer | readonly Num[] | null;
  type Memory = "device" | "pinned" | "mapped" | "managed" | (string & {});
  type Struct = { readonly [field: string]: any };
  type Facts = { readonly [name: string]: any };
  type ErrorKind =
    | "syntax" | "name" | "type" | "value" | "index" | "closed" | "compile"
    | "device" | "memory" | "stack" | "io" | "permission" | "assert" | "user";
  /** A function that takes numbers to a number, and works on vectors and buffers element by element. */
  type Elementwise<Result = number> = {
    (...x: Num[]): Result;
    (...x: (Num | Vector)[]): Vector;
    (...x: Operand[]): Buffer;
  };
  /** A buffer is reduced on its device. */
  type Reduction<Result = number> = {
    (x: Buffer, options?: Axes): Buffer;
    (items: Iterable<unknown>): Result;
  };
  type Extreme = Reduction & Elementwise & {
    <T>(items: Iterable<T>, options: { key?: (item: T) => unknown; default?: T }): T;
  };
  type Axes = { axis?: number | readonly number[] | null; keepdims?: boolean };
  type Allocation = { dtype?: DType; memory?: Memory };
  type Sampling = Partial<Sampler>;
  type Launch = { block?: Shape; shared?: Num; stream?: Stream } & ({ threads: Shape } | { grid: Shape });
  type Random = { seed?: Num; dtype?: DType };

  /** What `catch` takes. */
  interface Error extends globalThis.Error {
    readonly kind: ErrorKind;
    /** The place in Gleba code, or null where JavaScript called a built-in itself. `stack` has the callers. */
    readonly file: string | null;
    readonly line: number | null;
    readonly column: number | null;
    /** The place, the message, the line and Gleba's call stack. */
    readonly report: string;
  }

  interface Slice {
    readonly __slice: never;
  }

  interface DType {
    /** Casts, or constructs. */
    (...values: unknown[]): any;
    readonly name: string;
    /** In bytes. */
    readonly size: number;
  }

  interface Vector extends Iterable<number> {
    readonly x: number;
    readonly y: number;
    readonly z: number;
    readonly w: number;
    readonly [lane: number]: number;
  }

  /** A typed, strided view of device memory. */
  interface Buffer extends Iterable<any> {
    /** An element, or a view if there are more axes. */
    [index: number]: any;
    readonly length: number;
    readonly shape: readonly number[];
    readonly strides: readonly number[];
    readonly dtype: DType;
    readonly size: number;
    readonly ndim: number;
    readonly context: Context;
    readonly device: Device;
    readonly T: Buffer;
    readonly address: Num;
    readonly pitch: number;
    /** Whether kernels and drawing use the same memory, with no copy. */
    readonly shared: boolean;
    readonly padded: Buffer;
    readonly attributes: Facts;
    /** Gleba's `b[...]`. */
    get(...at: Subscript[]): any;
    /** Gleba's `b[...] = value`. With no subscript it sets every element. */
    set(value: Nested | HostArray, ...at: Subscript[]): this;
    /** Copies the elements into host memory of the same size, in bulk. */
    read_into<T extends HostArray>(target: T): T;
    /** The elements in a new, flat array. */
    to_typed_array(): TypedArray;
    /** The elements as lists within lists. */
    to_list(): any;
    /** The only element, as a host value. */
    item(): any;
    /** A new buffer with the same elements, in C order. */
    copy(options?: { memory?: Memory }): Buffer;
    /** A copy on a device, or in a context. */
    to(device: Device | Context | string): Buffer;
    /** Sets every element, and gives the buffer. */
    fill(value: Nested): this;
    /** The same bytes as another dtype. */
    view(dtype: DType): Buffer;
    /** A new buffer with the elements cast to another dtype. */
    astype(dtype: DType): Buffer;
    /** The same elements under another shape, in which one size may be -1. */
    reshape(shape: Shape): Buffer;
    /** A cpu buffer's own memory as a buffer of a device, with no copy. */
    register(device: Device | Context): Buffer;
    /** Text for another process's `open_shared`. */
    share(): string;
    /** Releases the memory. */
    close(): void;
    /** The sum of the elements, over all axes or over an axis or a list of them. */
    sum(options?: Axes | number): Buffer;
    /** The product of the elements, over all axes or over an axis or a list of them. */
    prod(options?: Axes | number): Buffer;
    /** The least element, over all axes or over an axis or a list of them. */
    min(options?: Axes | number): Buffer;
    /** The greatest element, over all axes or over an axis or a list of them. */
    max(options?: Axes | number): Buffer;
    /** The mean of the elements, over all axes or over an axis or a list of them. */
    mean(options?: Axes | number): Buffer;
    /** The position of the first least element, over all axes or over an axis or a list of them. */
    argmin(options?: Axes | number): Buffer;
    /** The position of the first greatest element, over all axes or over an axis or a list of them. */
    argmax(options?: Axes | number): Buffer;
    /** Whether some element is true, over all axes or over an axis or a list of them. */
    any(options?: Axes | number): Buffer;
    /** Whether every element is true, over all axes or over an axis or a list of them. */
    all(options?: Axes | number): Buffer;
    /** The running sums of a buffer along an axis, or of all its elements in order if no axis is given. */
    cumsum(options?: { axis?: number | null } | number): Buffer;
    /** A sorted copy of a buffer, ascending along an axis; with `axis: nil`, of all its elements. */
    sort(options?: { axis?: number | null } | number): Buffer;
    /** The indices that would sort a buffer along an axis, in the order that `sort` gives. */
    argsort(options?: { axis?: number | null } | number): Buffer;

    // Gleba's operators. Each is a launch of its own; a function from `eval` fuses its formula into one.
    add(other: Nested): Buffer;
    sub(other: Nested): Buffer;
    mul(other: Nested): Buffer;
    div(other: Nested): Buffer;
    floordiv(other: Nested): Buffer;
    mod(other: Nested): Buffer;
    pow(other: Nested): Buffer;
    matmul(other: Nested): Buffer;
    and(other: Nested): Buffer;
    or(other: Nested): Buffer;
    xor(other: Nested): Buffer;
    shl(other: Nested): Buffer;
    shr(other: Nested): Buffer;
    eq(other: Nested): Buffer;
    ne(other: Nested): Buffer;
    lt(other: Nested): Buffer;
    le(other: Nested): Buffer;
    gt(other: Nested): Buffer;
    ge(other: Nested): Buffer;
    neg(): Buffer;
    not(): Buffer;
  }

  interface Device {
    readonly id: string;
    readonly kind: string;
    readonly name: string;
    readonly memory: number;
    readonly attributes: Facts;
    readonly context: Context;
    /** Whether the device has a feature: a dtype's name, "warp" or "atomics64". */
    supports(feature: string): boolean;
    can_access(other: Device): boolean;
    /** A context of its own on this device. */
    new_context(): Context;
  }

  interface Context {
    readonly device: Device;
    readonly stream: Stream;
    readonly memory: { readonly used: number; readonly reserved: number };
    readonly free_memory: number;
    readonly stats: Readonly<Record<"launches" | "compiles" | "allocations" | "transfers" | "copies", number>>;
    readonly attributes: Facts;
    readonly limits: Facts;
    set_limit(name: string, value: Num): void;
    prefer(options: Preferences): void;
    peer_access(other: Context | Device, enabled?: boolean): boolean;
    import_direct3d(
      pointer: Num,
      shape: Shape,
      options?: Sampling & { dtype?: DType; version?: 9 | 10 | 11; texture?: boolean; scaled?: boolean },
    ): Buffer | Texture;
    /** Lets the application use the graphics objects that it imported or named. */
    hand_back(): void;
    /** Waits for all work in the context, and raises a kernel's fault if there was one. */
    sync(): void;
    /** Gives the driver back all memory that no buffer in use holds. */
    trim(): void;
    /** Closes the context and all that it owns. */
    close(): void;
  }

  type Preferences = { cache?: "shared" | "l1" | "equal" | "none"; bank_size?: 4 | 8 };

  interface Stream {
    readonly done: boolean;
    readonly context: Context;
    /** Waits for the stream's work, and raises a kernel's fault if there was one. */
    sync(): void;
    /** An event that happens when the work queued so far is done. */
    record(): Event;
    /** Makes the stream's later work wait for the event. */
    wait(event: Event): void;
    /** Waits for the stream's work and closes it. */
    close(): void;
  }

  /** What `bench` gives, in seconds. */
  interface Timing {
    readonly median: number;
    readonly min: number;
    readonly max: number;
    readonly mean: number;
    /** The interquartile range. */
    readonly spread: number;
    readonly runs: number;
    readonly times: number[];
  }

  /** All that `tune` tried. */
  interface Trials<Config> {
    to_list(): { config: Config; seconds: number | null; runs: number; kind: string | null; reason: string | null }[];
  }

  interface Graph<T = unknown> {
    /** Replays the recorded work, and gives what the recorded function gave. */
    (options?: { stream?: Stream }): T;
    /** The steps and what each waits for, in Graphviz's language. */
    readonly dot: string;
    /** Whether the driver replays it as a whole. */
    readonly native: boolean;
    /** Releases the graph's temporaries. */
    close(): void;
  }

  interface Event {
    readonly done: boolean;
    /** Waits for the event. */
    sync(): void;
    /** The seconds from this event to another, for which it waits. */
    elapsed(end: Event): number;
    share(): string;
    /** Closes the event. */
    close(): void;
  }

  interface Kernel {
    /** Launches it. */
    (...values: [...unknown[], Launch]): void;
    readonly name: string;
    readonly signature: string;
    readonly module: Module;
    readonly attributes: Facts;
    /** How blocks of a size fill the device. */
    occupancy(options?: { block?: Shape; shared?: Num }): Facts;
    prefer(options: Preferences & { carveout?: number }): void;
  }

  interface Module {
    readonly [kernel: string]: any;
    readonly kernels: readonly string[];
    readonly globals: readonly string[];
    readonly log: string;
    /** The kernel of that name, even if a member hides it. */
    kernel(name: string): Kernel;
    /** A global variable, as a buffer. */
    global(name: string): Buffer;
    /** Builds the module again. */
    reload(): void;
    /** Closes the module, after which its kernels cannot be launched. */
    close(): void;
  }

  /** Like launches or copies of one line. Times are in seconds, and bandwidth in bytes a second. */
  interface ProfileRow {
    readonly name: string;
    readonly kind: "kernel" | "copy" | "fill" | "upload" | "download";
    readonly device: string;
    readonly file: string | null;
    readonly line: number | null;
    readonly count: number;
    readonly total: number;
    readonly mean: number;
    readonly min: number;
    readonly max: number;
    readonly share: number;
    readonly bytes: number;
    readonly bandwidth: number;
  }

  interface Profile {
    readonly rows: readonly ProfileRow[];
    readonly total: number;
    readonly wall: number;
    /** Writes a trace, as JSON that Perfetto opens. */
    save(path: string): void;
  }

  interface Sampler {
    readonly filter: "linear" | "nearest";
    readonly wrap: "clamp" | "border" | "repeat" | "mirror";
    readonly normalized: boolean;
  }

  interface Texture extends Sampler {
    readonly shape: readonly number[];
    readonly dtype: DType;
    readonly context: Context;
    readonly scaled: boolean;
    readonly shared: boolean;
    to_buffer(options?: { channels?: boolean }): Buffer;
    write(data: Buffer): void;
    close(): void;
  }

  type ModuleOptions = {
    lang?: string;
    defines?: Facts;
    include?: string | readonly string[];
    options?: string | readonly string[];
    jit?: Facts;
    signature?: unknown;
  };
  type LoadOptions = {
    gray?: boolean;
    dtype?: DType;
    column?: string | number | readonly (string | number)[];
    separator?: string;
    decimal?: string;
    header?: boolean;
  };

  type NumberName =
    | "i8" | "u8" | "i16" | "u16" | "i32" | "u32" | "i64" | "u64" | "f16" | "bf16" | "f32" | "f64";
  type DTypeName = "bool" | NumberName | `${NumberName}x${2 | 3 | 4 | 8 | 16}`;
  /** These work only in the source of a kernel. */
  type KernelOnlyName =
    | "atomic_add" | "atomic_and" | "atomic_cas" | "atomic_exchange" | "atomic_load" | "atomic_max" | "atomic_min"
    | "atomic_or" | "atomic_xor" | "barrier" | "bitcast" | "block_id" | "block_max" | "block_min" | "block_scan"
    | "block_size" | "block_sum" | "fence" | "global_id" | "global_size" | "local_id" | "mul_high" | "sample"
    | "warp_ballot" | "warp_shuffle";

  type Color = Num | string | readonly Num[] | Vector;
  type Rect = readonly [x: Num, y: Num, width: Num, height: Num];
  type Blend =
    | boolean | "none" | "alpha" | "premultiplied" | "add" | "subtract" | "multiply" | "screen" | "min" | "max"
    | Partial<Record<"src" | "dst" | "equation" | "src_alpha" | "dst_alpha" | "equation_alpha", string>>;

  interface Program {
    readonly attributes: Record<string, string>;
    readonly uniforms: Record<string, string>;
    readonly outputs: Record<string, string>;
    readonly log: string;
    readonly context: Context;
    close(): void;
  }

  interface CanvasOptions {
    samples?: Num;
    depth?: boolean;
    dtype?: DType | readonly DType[];
    channels?: Num;
    scaled?: boolean;
    targets?: Num | Texture | readonly Texture[];
  }

  interface DrawOptions {
    attributes?: Record<string, unknown>;
    per_instance?: Record<string, unknown>;
    uniforms?: Record<string, unknown>;
    mode?: string;
    indices?: Buffer;
    restart?: boolean;
    first?: Num;
    count?: Num;
    instances?: Num;
    scaled?: boolean;
    blend?: Blend;
    depth_test?: boolean | string;
    depth_write?: boolean;
    cull?: "front" | "back";
    viewport?: Rect;
    scissor?: Rect;
    point_size?: Num;
    line_width?: Num;
    wireframe?: boolean;
  }

  type Transform = readonly Num[] | { translate?: readonly Num[]; rotate?: Num; scale?: Num | readonly Num[] };
  type Paint = Color | (({ linear: readonly Num[] } | { radial: readonly Num[] }) & { colors: readonly Color[]; stops?: readonly Num[] });
  type FillRule = "nonzero" | "evenodd";

  interface Pen {
    width?: Num;
    cap?: "butt" | "round" | "square" | "triangle";
    join?: "miter" | "round" | "bevel";
    miter_limit?: Num;
    dashes?: readonly Num[];
    dash_offset?: Num;
  }

  interface PathOptions {
    transform?: Transform;
    instances?: readonly Transform[] | Buffer;
    clip?: Path;
    blend?: Blend;
  }

  interface Path {
    readonly length: number;
    readonly bounds: readonly number[] | null;
    readonly commands: string;
    readonly coords: readonly number[];
    readonly svg: string;
    readonly metrics: { width: number; ascent: number; descent: number; line_height: number; offsets: readonly number[] } | null;
    readonly context: Context;
    point_at(distance: Num): readonly number[];
    tangent_at(distance: Num): readonly number[];
    contains(x: Num, y: Num, options?: { rule?: FillRule }): boolean;
    stroke_contains(x: Num, y: Num, options?: Pen): boolean;
    transform(how: Transform): Path;
    interpolate(other: Path | readonly Path[], weight: Num | readonly Num[]): Path;
    close(): void;
  }

  interface Canvas {
    readonly width: number;
    readonly height: number;
    readonly samples: number;
    readonly depth: boolean;
    readonly dtype: DType;
    readonly targets: number;
    readonly context: Context;
    clear(color?: Color | null, options?: { depth?: Num | boolean; target?: Num }): void;
    draw(program: Program, options?: DrawOptions): void;
    fill(path: Path, color: Paint, options?: PathOptions & { rule?: FillRule }): void;
    stroke(path: Path, color: Paint, options?: PathOptions & Pen): void;
    blit(source: Buffer | Texture | Canvas, options?: { rect?: Rect; filter?: "nearest" | "linear"; flip?: boolean; blend?: Blend; target?: Num }): void;
    read(target?: Num | "depth"): Buffer;
    read<T extends Buffer | Texture>(options: { target?: Num | "depth"; into: T }): T;
    close(): void;
  }

  interface WindowOptions {
    title?: string;
    swap_interval?: Num;
    resizable?: boolean;
    samples?: Num;
    depth?: boolean;
    shared?: boolean;
  }

  interface Window extends Canvas {
    readonly open: boolean;
    title: string;
    swap_interval: number;
    readonly shared: boolean;
    readonly keys: readonly string[];
    readonly pressed: readonly string[];
    readonly mouse: Record<"x" | "y" | "dx" | "dy" | "scroll" | "scroll_x", number> &
      Record<"buttons" | "pressed", readonly string[]>;
    present(): void;
    resize(width: Num, height: Num): void;
  }

  interface Gl {
    readonly available: boolean;
    program(vertex: string, fragment: string, options?: { geometry?: string; defines?: object } | string): Program;
    program(stages: { vertex: string; fragment: string; geometry?: string; defines?: object }): Program;
    canvas(width: Num, height: Num, options?: CanvasOptions | Num): Canvas;
    window(width: Num, height: Num, options?: WindowOptions | string): Window;
    path(svg: string, coords?: readonly (Num | readonly Num[])[] | Buffer): Path;
    text(text: string, options?: { font?: string; size?: Num; bold?: boolean; italic?: boolean; spacing?: Num }): Path;
    adopt(): Context;
    buffer(shape: Shape, options?: { dtype?: DType; shared?: boolean } | DType): Buffer;
    texture(shape: Shape, options?: (Sampling & { dtype?: DType; scaled?: boolean; shared?: boolean }) | DType): Texture;
    import_buffer(name: Num, options?: { shape?: Shape; dtype?: DType; shared?: boolean }): Buffer;
    import_texture(name: Num, options?: { normalized?: boolean; shared?: boolean }): Texture;
    name(value: Buffer | Texture): number;
    readonly device: Device;
    supports(feature: string): boolean;
  }

  interface Builtins extends Record<DTypeName, DType>, Record<KernelOnlyName, unknown> {
    /** Runs Gleba code, and gives its last expression. Later code sees its top-level names. */
    eval(source: string): any;
    /** A subscript for a buffer's `get` and `set`. */
    slice(start?: Num | null, stop?: Num | null, step?: Num | null): Slice;
    /** Makes the value current until `work` returns. */
    with<V extends Device | Context | Stream | { readonly dot: string }, T>(value: V, work: (value: V) => T): T;
    /** Closes the value when `work` returns or throws. */
    use<V extends { close(): void }, T>(value: V, work: (value: V) => T): T;
    install_js(): Builtins;
    readonly gleba: Builtins;
    readonly args: readonly string[];
    readonly pi: number;
    readonly inf: number;
    readonly nan: number;

    /** A buffer that holds a copy of the data. Typed arrays are copied in bulk. */
    buffer(data: Nested | HostArray, options?: Allocation | DType): Buffer;
    /** A buffer of zeros. */
    zeros(shape: Shape, options?: Allocation | DType): Buffer;
    /** A buffer of ones. */
    ones(shape: Shape, options?: Allocation | DType): Buffer;
    /** A buffer whose contents are unknown. */
    empty(shape: Shape, options?: Allocation | DType): Buffer;
    /** A buffer in which every element is the value, and by default of the value's dtype. */
    full(shape: Shape, value: Nested, options?: Allocation | DType): Buffer;
    /** The numbers from start up to but not including stop; arange(n) starts at 0. */
    arange(stop: Num, options?: Allocation): Buffer;
    arange(start: Num, stop: Num, options?: Allocation & { step?: Num }): Buffer;
    arange(start: Num, stop: Num, step: Num, options?: Allocation): Buffer;
    /** Evenly spaced numbers from start to stop, both included. */
    linspace(start: Num, stop: Num, count: Num, options?: Allocation): Buffer;
    /** Floats spread evenly from 0 up to but not including 1. */
    random(shape: Shape, options?: Random): Buffer;
    /** Normally distributed floats with mean 0 and standard deviation 1. */
    normal(shape: Shape, options?: Random): Buffer;
    /** Records the function's device work without running it. */
    graph<T>(fn: () => T): Graph<T>;
    open_shared(handle: string): Buffer | Event;
    /** The current device, or the one with an id such as "cuda:1". */
    device(id?: string): Device;
    /** Every device, the most preferred first. */
    devices(): Device[];
    /** The current context, where new values are made. */
    context(): Context;
    /** A new stream in the current context. */
    stream(): Stream;
    /** For a `with` block whose work runs side by side. With `trace`, `dot` is the graph of its dependencies. */
    concurrent(options?: { trace?: boolean }): { readonly dot: string };
    /** Compiles and loads CUDA C++, OpenCL C, a GLSL compute shader, PTX, a cubin or a fatbin. */
    module(path: string, options?: ModuleOptions): Module;
    module(options: ModuleOptions & { source: string }): Module;
    /** Local memory for each block, as an argument of an OpenCL kernel. */
    local(dtype: DType, count: Num): unknown;
    readonly gl: Gl;
    texture(b: Buffer, options?: Sampling & { scaled?: boolean; channels?: boolean }): Texture;
    sampler(options?: Sampling): Sampler;
    /** Runs a function, and gives a table of its launches and copies. */
    profile(fn: () => unknown): Profile;

    /** Reads a file into a buffer. */
    load(path: string, options?: LoadOptions): Buffer;
    /** Writes a buffer in the format that the extension names. */
    save(path: string, buffer: Buffer, options?: { header?: unknown; rate?: Num; dtype?: DType }): void;
    /** Displays a picture, a table or text wherever the script is running. */
    show(value: unknown, options?: { kind?: "picture" | "table" | "text" }): void;
    /** Displays a line chart of y against x, or of x alone against its positions. */
    plot(
      x: unknown,
      y?: unknown,
      options?: { title?: string; xlabel?: string; ylabel?: string; labels?: string | string[] },
    ): void;
    /** Times a function, with all its device work and without compiling. */
    bench(f: () => unknown, options?: { budget?: Num; runs?: Num; warmup?: Num; setup?: () => unknown }): Timing;
    /** The fastest combination of the space's values that works. */
    tune<Config extends object>(
      f: (config: Config) => unknown,
      space: { [Key in keyof Config]: Config[Key][] },
      options?: {
        where?: (config: Config) => boolean;
        check?: (config: Config, result: unknown) => unknown;
        reference?: unknown;
        rtol?: Num;
        atol?: Num;
        budget?: Num;
        restore?: boolean;
        remember?: boolean;
        refresh?: boolean;
      },
    ): Config & { readonly seconds: number; readonly remembered: boolean; readonly trials: Trials<Config> };
    /** Calls the function, and saves its launches with their code, arguments and data for `gleba replay`. */
    capture<T>(path: string, fn: () => T): T;
    /** The text of a UTF-8 file, without its BOM. */
    read_text(path: string): string;
    /** The frames per second of a WAV file. */
    sample_rate(path: string): number;
    /**
     * Plays [frames] or [frames, channels] of floats from -1 to 1, or of u8, i16 or i32, and returns when the sound
     * ends.
     */
    play(samples: Buffer, options?: { rate?: Num }): void;

    /** The running sums of a buffer along an axis, or of all its elements in order if no axis is given. */
    cumsum(x: Buffer, options?: { axis?: number | null }): Buffer;
    /** A sorted copy of a buffer, ascending along an axis; with `axis: nil`, of all its elements. */
    sort(x: Buffer, options?: { axis?: number | null }): Buffer;
    /** The indices that would sort a buffer along an axis, in the order that `sort` gives. */
    argsort(x: Buffer, options?: { axis?: number | null }): Buffer;
    /** The discrete Fourier transform along an axis of any length, unscaled. */
    fft(x: Buffer, options?: { axis?: number | null }): Buffer;
    /** The inverse of `fft`. */
    ifft(x: Buffer, options?: { axis?: number | null }): Buffer;
    /** Joins a list of buffers end to end along an axis, in a new buffer of their common dtype. */
    concat(buffers: readonly Buffer[], options?: { axis?: number }): Buffer;
    /** How many elements fall in each bin, as i64. */
    histogram(x: Buffer, options?: { bins?: Num | readonly Num[] | Buffer; range?: readonly Num[] }): Buffer;
    /** The matrix product, which `a @ b` also gives. */
    matmul(a: Buffer, b: Buffer): Buffer;
    /** The dot product of two vectors, or of two buffers with one axis; a @ b if they have more. */
    dot(a: Buffer, b: Buffer): Buffer;
    dot(a: Vector, b: Vector): number;
    /** a where the condition holds, and elsewhere b. */
    where(condition: Buffer, a: Operand, b: Operand): Buffer;
    where(condition: Operand, a: Operand, b: Operand): any;
    /** The results of f on the items. With buffers, f comes from `eval` and runs on the device. */
    map(f: Function, ...buffers: [Buffer, ...Operand[]]): Buffer;
    map<T>(f: (...items: any[]) => T, ...lists: Iterable<unknown>[]): T[];
    /** The sum of the items. */
    sum: Reduction;
    /** The product of the items. */
    prod: Reduction;
    /** The mean of the items. */
    mean: Reduction;
    /** The position of the first least item, or of the first NaN. */
    argmin: Reduction;
    /** The position of the first greatest item, or of the first NaN. */
    argmax: Reduction;
    /** Whether some item is true. */
    any: Reduction<boolean>;
    /** Whether every item is true. */
    all: Reduction<boolean>;
    /** The least of several values, or of one list's items. */
    min: Extreme;
    /** The greatest of several values, or of one list's items. */
    max: Extreme;

    /** x without its sign. */
    abs: Elementwise;
    /** The inverse cosine, in radians. */
    acos: Elementwise;
    /** The inverse hyperbolic cosine. */
    acosh: Elementwise;
    /** The inverse sine, in radians. */
    asin: Elementwise;
    /** The inverse hyperbolic sine. */
    asinh: Elementwise;
    /** The inverse tangent, in radians. */
    atan: Elementwise;
    /** The angle of the point (x, y), in radians. */
    atan2: Elementwise;
    /** The inverse hyperbolic tangent. */
    atanh: Elementwise;
    /** The cube root. */
    cbrt: Elementwise;
    /** The least int that is not below x. */
    ceil: Elementwise;
    /** min(max(x, low), high). */
    clamp: Elementwise;
    /** The number of leading zero bits. */
    clz: Elementwise;
    /** The size of x with the sign of y. */
    copysign: Elementwise;
    /** The cosine of an angle in radians. */
    cos: Elementwise;
    /** The hyperbolic cosine. */
    cosh: Elementwise;
    /** The error function. */
    erf: Elementwise;
    /** 1 - erf(x), accurate for a large x. */
    erfc: Elementwise;
    /** e to the power x. */
    exp: Elementwise;
    /** 2 to the power x. */
    exp2: Elementwise;
    /** exp(x) - 1, accurate near zero. */
    expm1: Elementwise;
    /** The greatest int that is not above x. */
    floor: Elementwise;
    /** x * y + z, rounded once. */
    fma: Elementwise;
    /** The square root of x * x + y * y. */
    hypot: Elementwise;
    /** The natural logarithm. */
    log: Elementwise;
    /** The logarithm to base 10. */
    log10: Elementwise;
    /** log(1 + x), accurate near zero. */
    log1p: Elementwise;
    /** The logarithm to base 2. */
    log2: Elementwise;
    /** The greater, or NaN if either is. */
    maximum: Elementwise;
    /** The lesser, or NaN if either is. */
    minimum: Elementwise;
    /** The number of one bits. */
    popcount: Elementwise;
    /** x ** y. */
    pow: Elementwise;
    /** The nearest whole float. */
    rint: Elementwise;
    /** The nearest int, or the nearest number with so many decimals. */
    round: Elementwise;
    /** One over the square root. */
    rsqrt: Elementwise;
    /** -1, 0 or 1, of x's type. */
    sign: Elementwise;
    /** The sine of an angle in radians. */
    sin: Elementwise;
    /** The hyperbolic sine. */
    sinh: Elementwise;
    /** The square root. */
    sqrt: Elementwise;
    /** The tangent of an angle in radians. */
    tan: Elementwise;
    /** The hyperbolic tangent. */
    tanh: Elementwise;
    /** The int that is nearest to x on the way to zero. */
    trunc: Elementwise;
    /** Whether x is neither infinite nor NaN. */
    isfinite: Elementwise<boolean>;
    /** Whether x is infinite. */
    isinf: Elementwise<boolean>;
    /** Whether x is NaN. */
    isnan: Elementwise<boolean>;
    /** The cross product of two vectors of three lanes. */
    cross(a: Vector, b: Vector): Vector;
    /** The Euclidean length of a vector. */
    length(v: Vector): number;
    /** The vector divided by its length. */
    normalize(v: Vector): Vector;

    /** Prints the values on one line. */
    print(...values: unknown[]): void;
    /** Describes a function or value; alone, lists the built-in names. */
    help(value?: unknown): void;
    /** The seconds since 1970, from a clock that never runs backwards. */
    now(): number;
    /** The value as print shows it. */
    str(value: unknown): string;
    /** The value as it shows inside a list. */
    repr(value: unknown): string;
    /** The name of the value's type, such as "int". */
    type(value: unknown): string;
    /** The number of items, or of a string's characters. */
    len(value: unknown): number;
    /** Truncates a number, or reads an int from a string. */
    int(value: unknown, options?: { base?: number }): Num;
    /** Converts a number, or reads a float from a string. */
    float(value: unknown): number;
    /** The character of a code point. */
    chr(code: number): string;
    /** The code point of a character. */
    ord(character: string): number;
    /** The ints from start up to stop; range(n) is 0..n. */
    range(start: Num, stop?: Num, step?: Num): ArrayLike<number> & Iterable<number>;
    /** A new list of the items. */
    list<T>(items?: Iterable<T>): T[];
    /** The items from last to first. */
    reversed<T>(items: Iterable<T>): T[];
    /** The items in order. */
    sorted<T>(items: Iterable<T>, options?: { key?: (item: T) => unknown; reverse?: boolean }): T[];
    /** The items for which f is true. */
    filter<T>(f: (item: T) => boolean, items: Iterable<T>): T[];
    /** Each item as [position, item]. */
    enumerate<T>(items: Iterable<T>, options?: { start?: Num }): [number, T][];
    /** The first items together, then the second, up to the end of the shortest. */
    zip(...lists: Iterable<unknown>[]): any[][];
    /** Raises an assert error unless the condition holds. */
    assert(condition: boolean | Buffer, text?: string): void;
    /** Asserts that numbers, lists or buffers differ nowhere by more than atol + rtol * abs(want). */
    assert_close(got: Nested, want: Nested, options?: { rtol?: number; atol?: number }): void;
    /** Asserts that calling f raises an error of this kind, and gives the error. */
    assert_error(kind: ErrorKind, f: () => unknown): Error;
    /** Ends the test as skipped unless the condition holds. */
    skip_unless(condition: boolean, reason: string): void;
  }
}

declare var gleba: gleba.Builtins;

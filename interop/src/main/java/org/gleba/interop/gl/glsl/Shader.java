package org.gleba.interop.gl.glsl;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.gl.glsl.GlslFeatures.Extension;
import org.gleba.interop.ir.Kernel;
import org.gleba.interop.ir.Memory;
import org.gleba.interop.ir.Parameter;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.Stmt;
import org.gleba.interop.ir.Trees;
import org.gleba.interop.ir.emit.Body;
import org.gleba.interop.ir.emit.Code;
import org.gleba.interop.ir.emit.Emitter;
import org.gleba.interop.ir.emit.ExpressionWriter;
import org.gleba.interop.ir.emit.LaunchLayout;
import org.gleba.interop.ir.emit.Scope;
import org.gleba.interop.ir.emit.Types;
import org.jspecify.annotations.Nullable;

/**
 * A kernel as a compute shader.
 *
 * <p>Textures are bound in the parameters' order, and buffers as {@link #bindings} says. All numbers arrive as 32-bit words in
 * one uniform array: the first block of this part of the launch, the thread counts, and then for each parameter its
 * byte offset or its value, of which a 64-bit one takes two words.
 */
public final class Shader {
    static final String UNIFORM = "launch";
    static final int ORIGIN_WORD = 0;
    static final int THREADS_WORD = 3;
    static final int FIRST_PARAMETER_WORD = 6;

    private static final int JOINT_BINDING = 0;
    private static final int LISTED_BLOCK = 256;
    /** llvmpipe ignores the conditions and loops that lie deeper than 80. */
    private static final int MAX_NESTED_LOOPS = 24;

    private final Kernel kernel;
    private final GlslFeatures features;
    private final GlslDialect dialect;
    private final Types types;
    private final Body body;
    private final Scope scope;
    private final Storage storage;
    private final Places places;
    private final List<String> opening = new ArrayList<>();
    private final List<Integer> bindings = new ArrayList<>();
    private final StringBuilder globals = new StringBuilder();
    private final String header;
    private final String code;
    private int words = FIRST_PARAMETER_WORD;
    private Stmt.@Nullable Fault anyFault;
    private boolean exchanges;
    private boolean repeats;

    public Shader(Kernel kernel, GlslFeatures features) {
        this.kernel = kernel;
        this.features = features;
        dialect = new GlslDialect(features);
        types = new Types(dialect);
        body = new Body(kernel, dialect, dialect);
        scope = body.scope();
        storage = new Storage(kernel, features);
        places = new Places(body, storage, features.software());
        scan(kernel.body(), 0);
        declareParameters();
        declareArrays();
        ArrayAccesses accesses = new ArrayAccesses(dialect, body, storage, places);
        if (repeats && features.software() && features.has(Extension.ARB_BALLOT)) {
            scope.line("if (idle_lane()) return;");
        }
        body.write(accesses);
        if (anyFault != null) {
            accesses.reportFault(anyFault);
        }
        String main = "void main() " + body.text(opening);
        code = globals + "\n" + Library.link(main, !features.software());
        header = header();
    }

    /** For reading: one shader after another. */
    public static String listing(List<Kernel> kernels, GlslFeatures features) {
        List<String> shaders = new ArrayList<>();
        for (Kernel kernel : kernels) {
            shaders.add(new Shader(kernel, features).source(LISTED_BLOCK, 1, 1));
        }
        return String.join("\n", shaders);
    }

    /** A shader is compiled for one shape of block. */
    public String source(int x, int y, int z) {
        return header + "layout(local_size_x = " + x + ", local_size_y = " + y + ", local_size_z = " + z + ") in;\n"
                + code;
    }

    LaunchLayout layout() {
        return body.layout();
    }

    /** For each pointer among the parameters. */
    int[] bindings() {
        int[] all = new int[bindings.size()];
        for (int i = 0; i < all.length; i++) {
            all[i] = bindings.get(i);
        }
        return all;
    }

    Storage storage() {
        return storage;
    }

    /** The length of the uniform array, whose elements have four words. */
    int vectors() {
        return Math.ceilDiv(words, 4);
    }

    private void scan(List<Stmt> statements, int loops) {
        if (loops > MAX_NESTED_LOOPS && features.software()) {
            throw new GlebaError(
                    ErrorKind.COMPILE,
                    "kernel " + kernel.name() + " nests more than " + MAX_NESTED_LOOPS
                            + " loops, which this driver cannot run");
        }
        for (Stmt statement : statements) {
            if (statement instanceof Stmt.Fault fault) {
                anyFault = fault;
            }
            repeats |= loops > 0;
            exchanges |= statement instanceof Stmt.Barrier || statement instanceof Stmt.Fence;
            for (List<Stmt> inner : Trees.bodies(statement)) {
                scan(inner, statement instanceof Stmt.Loop || statement instanceof Stmt.For ? loops + 1 : loops);
            }
        }
    }

    private void declareParameters() {
        for (int axis = 0; axis < body.layout().axes(); axis++) {
            opening.add("int " + ExpressionWriter.threads(axis) + " = int(" + word(THREADS_WORD + axis) + ");");
        }
        for (Cell cell : storage.jointCells()) {
            declareBlock(Places.JOINT + cell.type, cell, JOINT_BINDING, exchanges);
        }
        int nextBinding = storage.jointCells().isEmpty() ? 0 : JOINT_BINDING + 1;
        int textures = 0;
        for (Parameter parameter : kernel.parameters()) {
            if (parameter instanceof Parameter.Image image) {
                String sampler = dialect.textures().parameter(scope.parameter(image.variable()), image.type());
                globals.append("layout(binding = " + textures++ + ") " + sampler + ";\n");
            } else if (parameter instanceof Parameter.Word value) {
                Scalar type = value.variable().type();
                opening.add(types.name(type) + " " + scope.parameter(value.variable()) + " = " + nextValue(type) + ";");
            } else {
                Memory memory = ((Parameter.Pointer) parameter).memory();
                opening.add("uint " + scope.memory(memory) + " = " + word(words++) + ";");
                bindings.add(storage.isJoint(memory) ? JOINT_BINDING : declareBuffer(memory, nextBinding++));
            }
        }
        globals.append("uniform uvec4 " + UNIFORM + "[" + vectors() + "];\n")
                .append("#define BLOCK_ID (" + UNIFORM + "[0].xyz + gl_WorkGroupID)\n")
                .append("#define GLOBAL_ID (BLOCK_ID * gl_WorkGroupSize + gl_LocalInvocationID)\n");
    }

    private int declareBuffer(Memory memory, int binding) {
        for (Cell cell : storage.cells(memory)) {
            declareBlock(places.array(memory, cell), cell, binding, exchanges && storage.isExchanged(memory));
        }
        return binding;
    }

    private void declareBlock(String array, Cell cell, int binding, boolean coherent) {
        globals.append("layout(std430, binding = " + binding + ") ")
                .append(coherent ? "coherent " : "")
                .append("buffer Block_" + array + " { " + cell.type + " " + array + "[]; };\n");
    }

    private Code nextValue(Scalar type) {
        Code low = word(words++);
        if (type.size() < Long.BYTES) {
            return type == Scalar.BOOL ? low.infix("!=", Places.number(0)) : types.reinterpret(low, Scalar.U32, type);
        }
        return types.reinterpret(Code.call("packUint2x32", Code.call("uvec2", low, word(words++))), Scalar.U64, type);
    }

    private Code word(int index) {
        return Code.primary(UNIFORM + "[" + index / 4 + "]." + dialect.lane(index % 4));
    }

    private void declareArrays() {
        for (Memory array : kernel.arrays()) {
            for (Cell cell : storage.cells(array)) {
                String declaration =
                        cell.type + " " + places.array(array, cell) + "[" + Places.length(array, cell) + "];";
                if (array.space() == Memory.Space.SHARED) {
                    globals.append("shared ").append(declaration).append('\n');
                } else {
                    opening.add(declaration);
                    if (storage.hasNarrowStores(array) && !features.software()) {
                        // A word that is made from an undefined one may be undefined as a whole.
                        opening.add("for (int i = 0; i < " + Places.length(array, cell) + "; i++) "
                                + places.array(array, cell) + "[i] = 0u;");
                    }
                }
            }
        }
    }

    private String header() {
        Set<Extension> needed = storage.extensions();
        if (needed.contains(Extension.ATOMIC_INT64) && features.has(Extension.NARROW_TYPES)) {
            // It brings the unsigned forms of some of those atomics.
            needed.add(Extension.NARROW_TYPES);
        }
        needIfNamed("int64_t", Extension.INT64, needed);
        needIfNamed("Uint2x32", Extension.INT64, needed);
        needIfNamed("UL", Extension.INT64, needed);
        needIfNamed("ballotARB", Extension.ARB_BALLOT, needed);
        needIfNamed("shuffleNV", Extension.SHUFFLE, needed);
        needIfNamed("ballotThreadNV", Extension.BALLOT, needed);
        StringBuilder text = new StringBuilder("#version 450\n// " + Emitter.entryName(kernel) + "\n");
        for (Extension extension : needed) {
            if (!features.has(extension)) {
                throw new GlebaError(
                        ErrorKind.COMPILE,
                        "kernel " + kernel.name() + " needs " + extension + ", which the driver lacks");
            }
            text.append("#extension " + extension + " : require\n");
        }
        return text.append(features.software() ? "#define SOFTWARE\n" : "").toString();
    }

    private void needIfNamed(String name, Extension extension, Set<Extension> needed) {
        if (code.contains(name)) {
            needed.add(extension);
        }
    }
}

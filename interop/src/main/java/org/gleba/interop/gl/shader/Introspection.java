package org.gleba.interop.gl.shader;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.gleba.interop.csource.Token;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.foreign.ShaderParameter;
import org.gleba.interop.foreign.ShaderParameter.Kind;
import org.gleba.interop.foreign.ShaderType;
import org.gleba.interop.foreign.ShaderVariable;
import org.gleba.interop.gl.base.GlSession;
import org.gleba.interop.gl.bindings.GlShaders;
import org.gleba.interop.gl.shader.outline.BuiltInTypes;
import org.gleba.interop.gl.shader.outline.Declaration;
import org.gleba.interop.gl.shader.outline.Layouts;
import org.gleba.interop.gl.shader.outline.Outline;
import org.gleba.interop.ir.Scalar;

/** Joins what the stages of a linked program declare with what the driver kept, and gives each a binding of its own. */
final class Introspection {
    private static final int NOT_FOUND = -1;
    private static final ShaderType COLOUR = new ShaderType.Numeric(Scalar.F32, 4, 1, Float.BYTES, 0, 4 * Float.BYTES);

    /** Far more blocks, samplers or images than any driver can bind. */
    private static final int MAX_BOUND = 1024;

    final List<ShaderParameter> parameters = new ArrayList<>();
    final List<ShaderVariable> inputs = new ArrayList<>();
    final List<ShaderVariable> outputs = new ArrayList<>();

    /** By the slots of the parameters that they belong to. */
    final List<PlainUniform> uniforms = new ArrayList<>();

    long sharedBytes;

    private final GlSession session;
    private final int program;
    private final Map<String, Integer> positions = new HashMap<>();
    private final Map<Kind, Integer> slotsTaken = new EnumMap<>(Kind.class);

    Introspection(GlSession session, int program) {
        this.session = session;
        this.program = program;
    }

    void add(Stage stage, Outline outline, Layouts.Constants constants) {
        Layouts tight = new Layouts(Layouts.Rules.TIGHT, constants);
        for (Declaration declared : outline.declarations()) {
            if (declared.is("uniform") || declared.is("buffer")) {
                addUniform(declared, tight, constants);
            } else if (declared.is("shared")) {
                sharedBytes += new Layouts(Layouts.Rules.STD430, constants)
                        .of(declared)
                        .size();
            } else if (stage == Stage.VERTEX && (declared.is("in") || declared.is("attribute"))) {
                inputs.add(variable(declared, tight, GlShaders.GL_PROGRAM_INPUT));
            } else if (stage == Stage.FRAGMENT
                    && declared.is("out")
                    && !declared.name().startsWith("gl_")) {
                outputs.add(variable(declared, tight, GlShaders.GL_PROGRAM_OUTPUT));
            }
        }
    }

    /** Older shaders write their colours to variables that they do not declare. */
    void addBuiltInOutput(List<Token> code) {
        int targets = 0;
        for (int i = 0; i < code.size(); i++) {
            if (code.get(i).is("gl_FragColor")) {
                outputs.add(new ShaderVariable("gl_FragColor", COLOUR, 0));
                return;
            } else if (code.get(i).is("gl_FragData") && i + 2 < code.size()) {
                Token index = code.get(i + 2);
                boolean digit =
                        index.kind() == Token.Kind.NUMBER && index.text().length() == 1;
                targets = Math.max(targets, 1 + (digit ? Integer.parseInt(index.text()) : 0));
            }
        }
        if (targets > 0) {
            outputs.add(new ShaderVariable("gl_FragData", new ShaderType.Array(COLOUR, targets, COLOUR.size()), 0));
        }
    }

    private ShaderVariable variable(Declaration declared, Layouts tight, int kind) {
        int location = GlShaders.glGetProgramResourceLocation(program, kind, session.text(declared.name()));
        return new ShaderVariable(declared.name(), tight.of(declared), location);
    }

    private void addUniform(Declaration declared, Layouts tight, Layouts.Constants constants) {
        ShaderType.Opaque opaque = BuiltInTypes.opaque(declared);
        if (declared.block()) {
            ShaderType type = new Layouts(Layouts.rulesOf(declared), constants).of(declared.element());
            for (String subscripts : subscripts(declared, declared.type(), constants)) {
                addBlock(declared, type, subscripts);
            }
        } else if (opaque != null) {
            for (String subscripts : subscripts(declared, declared.name(), constants)) {
                addOpaque(declared.name() + subscripts, opaque, !opaque.image() || declared.is("readonly"));
            }
        } else if (declared.type().equals("atomic_uint")) {
            addCounter(declared, tight);
        } else if (!positions.containsKey(declared.name())) {
            ShaderType type = tight.of(withLength(declared));
            PlainUniform uniform = new PlainUniform(session, program, declared.name(), type);
            MemorySegment initial = declared.initialised() ? uniform.read() : null;
            positions.put(declared.name(), parameters.size());
            parameters.add(new ShaderParameter(
                    declared.name(), List.of(), Kind.VALUE, type, true, uniforms.size(), uniform.isActive(), initial));
            uniforms.add(uniform);
        }
    }

    /** An array with no length written is as long as its initialiser, or as its uses need. */
    private Declaration withLength(Declaration declared) {
        List<String> lengths = new ArrayList<>(declared.lengths());
        for (int axis = 0; axis < lengths.size(); axis++) {
            if (lengths.get(axis).isEmpty()) {
                String before = declared.name() + "[0]".repeat(axis);
                String after = "[0]".repeat(lengths.size() - axis - 1) + firstLeaf(declared.members());
                int length = 1;
                while (location(before + "[" + length + "]" + after) != NOT_FOUND) {
                    length++;
                }
                lengths.set(axis, Integer.toString(length));
            }
        }
        return declared.withLengths(lengths);
    }

    private static String firstLeaf(List<Declaration> members) {
        if (members.isEmpty()) {
            return "";
        }
        Declaration first = members.getFirst();
        return "." + first.name() + "[0]".repeat(first.lengths().size()) + firstLeaf(first.members());
    }

    /** One text for each element of an array, each of which is bound by itself; "" for what is no array. */
    private List<String> subscripts(Declaration declared, String name, Layouts.Constants constants) {
        List<String> all = List.of("");
        for (String length :
                declared.block() ? declared.lengths() : withLength(declared).lengths()) {
            int count = length.isEmpty() ? 1 : constants.valueOf(length);
            if ((long) count * all.size() > MAX_BOUND) {
                throw new GlebaError(
                        ErrorKind.COMPILE, "the array '" + name + "' has more than " + MAX_BOUND + " parts");
            }
            List<String> longer = new ArrayList<>();
            for (String outer : all) {
                for (int i = 0; i < count; i++) {
                    longer.add(outer + "[" + i + "]");
                }
            }
            all = longer;
        }
        return all;
    }

    private void addBlock(Declaration declared, ShaderType type, String subscripts) {
        Kind kind = declared.is("buffer") ? Kind.STORAGE : Kind.BLOCK;
        String blockName = declared.type() + subscripts;
        boolean readOnly = kind == Kind.BLOCK
                || declared.is("readonly")
                || declared.members().stream().allMatch(member -> member.is("readonly"));
        if (isKnown(kind + " " + blockName, readOnly)) {
            return;
        }
        int resource = kind == Kind.STORAGE ? GlShaders.GL_SHADER_STORAGE_BLOCK : GlShaders.GL_UNIFORM_BLOCK;
        int index = GlShaders.glGetProgramResourceIndex(program, resource, session.text(blockName));
        int slot = index == NOT_FOUND ? NOT_FOUND : takeSlot(kind);
        if (index != NOT_FOUND && kind == Kind.STORAGE) {
            GlShaders.glShaderStorageBlockBinding(program, index, slot);
        } else if (index != NOT_FOUND) {
            GlShaders.glUniformBlockBinding(program, index, slot);
        }
        String name = blockName;
        if (!declared.name().isEmpty()) {
            name = declared.name() + subscripts;
        } else if (kind == Kind.STORAGE && declared.members().size() == 1) {
            name = declared.members().getFirst().name();
        }
        List<String> aliases = name.equals(blockName) ? List.of() : List.of(blockName);
        parameters.add(new ShaderParameter(name, aliases, kind, type, readOnly, slot, index != NOT_FOUND, null));
    }

    private void addOpaque(String name, ShaderType.Opaque type, boolean readOnly) {
        if (isKnown(name, readOnly)) {
            return;
        }
        Kind kind = type.image() ? Kind.IMAGE : Kind.SAMPLER;
        int location = location(name);
        int slot = location == NOT_FOUND ? NOT_FOUND : takeSlot(kind);
        GlShaders.glProgramUniform1iv(program, location, 1, session.in(slot));
        parameters.add(new ShaderParameter(name, List.of(), kind, type, readOnly, slot, location != NOT_FOUND, null));
    }

    /** The counters of one binding point are the members of one buffer, named after the first. */
    private void addCounter(Declaration declared, Layouts tight) {
        int binding = tight.qualifier(declared, "binding", 0);
        int position = positions.computeIfAbsent("counters " + binding, _ -> parameters.size());
        ShaderType.Struct before = position < parameters.size()
                ? (ShaderType.Struct) parameters.get(position).type()
                : new ShaderType.Struct(declared.name(), List.of(), 0, 0);
        if (before.field(declared.name()) != null) {
            return;
        }
        ShaderType type = tight.of(new Declaration(Map.of(), "uint", List.of(), false, "", declared.lengths(), false));
        long offset = tight.qualifier(declared, "offset", (int) before.size());
        List<ShaderType.Field> fields = new ArrayList<>(before.fields());
        fields.add(new ShaderType.Field(declared.name(), type, offset));
        ShaderType.Struct all = new ShaderType.Struct(
                before.name(), fields, Math.max(before.size(), offset + type.size()), before.count() + type.count());
        ShaderParameter counters =
                new ShaderParameter(all.name(), List.of(), Kind.COUNTERS, all, false, binding, true, null);
        if (position < parameters.size()) {
            parameters.set(position, counters);
        } else {
            parameters.add(counters);
        }
    }

    /** Whether an earlier stage declared it. If not, it is taken to be the next parameter. */
    private boolean isKnown(String key, boolean readOnly) {
        Integer position = positions.putIfAbsent(key, parameters.size());
        if (position != null && !readOnly) {
            ShaderParameter old = parameters.get(position);
            parameters.set(
                    position,
                    new ShaderParameter(
                            old.name(), old.aliases(), old.kind(), old.type(), false, old.slot(), old.active(), null));
        }
        return position != null;
    }

    private int takeSlot(Kind kind) {
        return slotsTaken.merge(kind, 1, Integer::sum) - 1;
    }

    private int location(String name) {
        return GlShaders.glGetUniformLocation(program, session.text(name));
    }
}

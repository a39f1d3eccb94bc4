package org.gleba.interop.ir.emit;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.gleba.interop.ir.Expr.Var;
import org.gleba.interop.ir.Memory;
import org.gleba.interop.ir.Scalar;

/** One kernel's body as it is written, and the names in it. Variables are declared at the top, so any goto is legal. */
public final class Scope {
    private static final int LINE_WIDTH = 100;

    private final Names names = new Names();
    private final Map<Integer, String> variables = new HashMap<>();
    private final Map<Integer, String> memories = new HashMap<>();
    private final Map<Scalar, List<String>> locals = new EnumMap<>(Scalar.class);
    private final StringBuilder body = new StringBuilder();
    private int depth = 1;

    public String parameter(Var variable) {
        String name = names.fresh(variable.name());
        variables.put(variable.id(), name);
        return name;
    }

    public Code variable(Var variable) {
        String name = variables.get(variable.id());
        if (name == null) {
            name = temporary(variable.name(), variable.type()).text();
            variables.put(variable.id(), name);
        }
        return Code.primary(name);
    }

    public Code temporary(String hint, Scalar type) {
        String name = names.fresh(hint);
        List<String> ofType = locals.getOrDefault(type, new ArrayList<>());
        ofType.add(name);
        locals.put(type, ofType);
        return Code.primary(name);
    }

    public String memory(Memory memory) {
        String name = memories.get(memory.id());
        if (name == null) {
            name = names.fresh(memory.name());
            memories.put(memory.id(), name);
        }
        return name;
    }

    public String fresh(String hint) {
        return names.fresh(hint);
    }

    /** Sets a variable from a value of its {@link Types#stored} type. */
    public void receive(Var target, Code stored) {
        assign(variable(target), target.type() == Scalar.BOOL ? stored.infix("!=", Code.number("0")) : stored);
    }

    int depth() {
        return depth;
    }

    public void line(String text) {
        body.repeat("  ", depth).append(text).append('\n');
    }

    public void assign(Code target, Code value) {
        line(target + " = " + value + ";");
    }

    public void open(String header) {
        line(header.isEmpty() ? "{" : header + " {");
        depth++;
    }

    void otherwise() {
        depth--;
        open("} else");
    }

    public void close() {
        depth--;
        line("}");
    }

    String body() {
        return body.toString();
    }

    List<String> declarations(Types types) {
        List<String> lines = new ArrayList<>();
        for (Map.Entry<Scalar, List<String>> group : locals.entrySet()) {
            StringBuilder line = new StringBuilder();
            for (String name : group.getValue()) {
                if (line.length() > LINE_WIDTH) {
                    lines.add(line + ";");
                    line.setLength(0);
                }
                line.append(line.isEmpty() ? types.name(group.getKey()) + " " : ", ")
                        .append(name);
            }
            lines.add(line + ";");
        }
        return lines;
    }
}

package org.gleba.language.nodes;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.gleba.language.runtime.Local;

/** The variables of one block that a place in a script sees, in the order of their declarations. */
record VisibleBlock(Kind kind, List<FrameVariable> variables) {
    enum Kind {
        BLOCK,
        /** The parameters, and what the body's outermost block declares. */
        FUNCTION,
        CAPTURED
    }

    /** The innermost first, without the top level, and without empty ones other than the function's. */
    static List<VisibleBlock> around(Site site, boolean before) {
        List<VisibleBlock> blocks = new ArrayList<>();
        Scope scope = site.scope;
        int count = before ? site.namesBefore : site.namesAfter;
        List<FrameVariable> body = List.of();
        while (!scope.isTopLevel() && !scope.isFunction()) {
            List<FrameVariable> variables = variables(scope, count);
            if (scope.outer().isFunction()) {
                body = variables;
            } else if (!variables.isEmpty()) {
                blocks.add(new VisibleBlock(Kind.BLOCK, variables));
            }
            count = scope.outerCount();
            scope = scope.outer();
        }
        if (scope.isFunction()) {
            blocks.add(function(variables(scope, count), body));
            List<FrameVariable> captured = new ArrayList<>();
            for (CellAccess access : scope.layout().captures()) {
                captured.add(new FrameVariable(access, null));
            }
            if (!captured.isEmpty()) {
                blocks.add(new VisibleBlock(Kind.CAPTURED, captured));
            }
        }
        return blocks;
    }

    private static VisibleBlock function(List<FrameVariable> parameters, List<FrameVariable> body) {
        Map<String, FrameVariable> byName = new LinkedHashMap<>();
        for (List<FrameVariable> part : List.of(parameters, body)) {
            for (FrameVariable variable : part) {
                byName.put(variable.local().name(), variable);
            }
        }
        return new VisibleBlock(Kind.FUNCTION, List.copyOf(byName.values()));
    }

    private static List<FrameVariable> variables(Scope scope, int count) {
        List<FrameVariable> variables = new ArrayList<>();
        for (Local local : scope.firstDeclared(count)) {
            variables.add(new FrameVariable(new CellAccess(local, CellAccess.OWN), scope));
        }
        return variables;
    }
}

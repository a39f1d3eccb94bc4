package org.gleba.language.nodes;

import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.gleba.language.runtime.GlebaContext;
import org.gleba.language.runtime.Globals;
import org.gleba.language.syntax.Block;
import org.gleba.language.syntax.Stmt;

/** Cuts a script down to its kernels and the declarations that they need, so that listing them does not run it. */
final class KernelDeclarations {
    private KernelDeclarations() {}

    static Block of(Block script, Scripts scripts, GlebaContext context) {
        Set<String> needed = new HashSet<>();
        Set<Stmt> kept = Collections.newSetFromMap(new IdentityHashMap<>());
        for (boolean grew = true; grew; ) {
            grew = false;
            for (Stmt statement : script.statements().reversed()) {
                if (!kept.contains(statement) && isNeeded(statement, needed)) {
                    // Building a statement is what tells its own names from the top level's.
                    Globals mentioned = new Globals(context, "");
                    new StatementBuilder(scripts, mentioned, null).script(new Block(script.span(), List.of(statement)));
                    needed.addAll(mentioned.mentionedNames());
                    grew = kept.add(statement);
                }
            }
        }
        return new Block(
                script.span(),
                script.statements().stream().filter(kept::contains).toList());
    }

    private static boolean isNeeded(Stmt statement, Set<String> needed) {
        return switch (statement) {
            case Stmt.Kernel _ -> true;
            case Stmt.Function function -> binds(function.name(), needed);
            case Stmt.Struct struct -> binds(struct.name(), needed);
            case Stmt.Import file -> binds(file.name(), needed);
            case Stmt.Declare declare -> binds(declare.target(), needed);
            default -> false;
        };
    }

    private static boolean binds(Stmt.Pattern pattern, Set<String> needed) {
        return switch (pattern) {
            case Stmt.Single single -> needed.contains(single.name());
            case Stmt.Unpack unpack -> unpack.items().stream().anyMatch(item -> binds(item, needed));
        };
    }
}

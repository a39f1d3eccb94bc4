package org.gleba.interop.ir.build;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.gleba.interop.ir.Stmt;
import org.gleba.interop.ir.Trees;

/** Removes the jumps that go nowhere, and then the blocks that nothing leaves. */
public final class Tidy {
    private final BitSet left = new BitSet();

    /** The labels of the blocks that end where the current statement does. */
    private Set<Integer> ending = new HashSet<>();

    private Tidy() {}

    public static List<Stmt> apply(List<Stmt> body) {
        return new Tidy().list(body);
    }

    /** How deeply statements are nested. */
    public static int depth(List<Stmt> body) {
        int deepest = 0;
        for (Stmt statement : body) {
            for (List<Stmt> inner : Trees.bodies(statement)) {
                deepest = Math.max(deepest, 1 + depth(inner));
            }
        }
        return deepest;
    }

    private List<Stmt> list(List<Stmt> body) {
        List<Stmt> tidied = new ArrayList<>();
        append(body, tidied);
        return List.copyOf(tidied);
    }

    private void append(List<Stmt> body, List<Stmt> tidied) {
        Set<Integer> atEnd = ending;
        for (int i = 0; i < body.size(); i++) {
            Stmt statement = body.get(i);
            boolean repeats = statement instanceof Stmt.Loop || statement instanceof Stmt.For;
            ending = i == body.size() - 1 && !repeats ? atEnd : new HashSet<>();
            if (statement instanceof Stmt.Leave(int label)) {
                if (!ending.contains(label)) {
                    left.set(label);
                    tidied.add(statement);
                }
            } else if (statement instanceof Stmt.Block block) {
                block(block, tidied);
            } else {
                tidied.add(Trees.mapBodies(statement, this::list));
            }
        }
        ending = atEnd;
    }

    private void block(Stmt.Block block, List<Stmt> tidied) {
        if (block.body().isEmpty()) {
            return;
        }
        int start = tidied.size();
        ending.add(block.label());
        append(block.body(), tidied);
        if (left.get(block.label())) {
            List<Stmt> inside = tidied.subList(start, tidied.size());
            Stmt kept = new Stmt.Block(block.label(), List.copyOf(inside));
            inside.clear();
            tidied.add(kept);
        }
    }
}

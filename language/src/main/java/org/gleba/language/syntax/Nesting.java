package org.gleba.language.syntax;

/**
 * Bounds the depth of the syntax tree, so that no recursive pass over it runs out of stack. Depth is counted in units:
 * one for an operator or a block, and two for an expression in brackets or in a statement.
 */
final class Nesting {
    static final int LIMIT = 1000;

    private final Tokens tokens;
    private int depth;

    /** The depth of the deepest node in the current chain. */
    private int deepest;

    Nesting(Tokens tokens) {
        this.tokens = tokens;
    }

    void enter(int units) {
        depth += units;
        deepest = Math.max(deepest, depth);
        check();
    }

    void leave(int units) {
        depth -= units;
    }

    /** Starts a chain such as {@code a + b + c}, in which each link pushes all before it one level down. */
    int startChain() {
        int outside = deepest;
        deepest = depth;
        return outside;
    }

    void link() {
        deepest++;
        check();
    }

    void endChain(int outside) {
        deepest = Math.max(deepest, outside);
    }

    private void check() {
        if (deepest > LIMIT) {
            throw Tokens.error(
                    tokens.previous().span(),
                    "this code is nested too deeply",
                    "blocks and brackets nest about 300 deep, and a chain of operators has about " + LIMIT
                            + " links at most; give some parts a name of their own");
        }
    }
}

package org.gleba.repl.session;

import org.graalvm.polyglot.Value;

/** Runs one language's code, and gives the value of its last expression. */
interface Evaluator {
    Value evaluate(Input input);
}

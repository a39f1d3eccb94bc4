package org.gleba.language.nodes;

import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.language.syntax.Counterparts;
import org.gleba.language.values.Errors;
import org.gleba.language.values.NearNames;

/** The errors of reading and assigning names. */
final class NameErrors {
    private NameErrors() {}

    static GlebaError undefined(String name, Scope scope) {
        String sentence = "'" + name + "' is not defined";
        if (scope.declares(name)) {
            return tooEarly(name);
        }
        String advice = Counterparts.ofName(name);
        return advice == null
                ? Errors.unknown(sentence, name, scope.visibleNames())
                : new GlebaError(ErrorKind.NAME, sentence, advice);
    }

    static GlebaError tooEarly(String name) {
        return new GlebaError(
                ErrorKind.NAME, "'" + name + "' is used before its declaration has run", "move the declaration up");
    }

    static GlebaError fixed(String name) {
        return new GlebaError(ErrorKind.TYPE, "cannot assign to '" + name + "', which is fixed", "declare it with var");
    }

    static GlebaError undeclared(String name, Scope scope) {
        String near = NearNames.hint(name, scope.visibleNames());
        return new GlebaError(
                ErrorKind.NAME,
                "cannot assign to '" + name + "', which is not declared",
                near != null ? near : "declare it: var " + name + " = ...");
    }
}

package org.gleba.language.nodes;

import java.util.Map;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.language.values.Errors;
import org.gleba.language.values.NearNames;

/** The errors of reading and assigning names. */
final class NameErrors {
    private static final Map<String, String> OTHER_LANGUAGES =
            Map.of("None", "nil", "null", "nil", "True", "true", "False", "false");

    private NameErrors() {}

    static GlebaError undefined(String name, Scope scope) {
        String sentence = "'" + name + "' is not defined";
        if (OTHER_LANGUAGES.containsKey(name)) {
            return new GlebaError(ErrorKind.NAME, sentence, "did you mean '" + OTHER_LANGUAGES.get(name) + "'?");
        }
        if (scope.declares(name)) {
            return tooEarly(name);
        }
        return Errors.unknown(sentence, name, scope.visibleNames());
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

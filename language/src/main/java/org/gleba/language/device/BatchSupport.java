package org.gleba.language.device;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.language.syntax.Parser;
import org.gleba.language.syntax.SourceText;
import org.gleba.language.syntax.Stmt;
import org.gleba.language.values.Arguments;
import org.gleba.language.values.Builtin;
import org.gleba.language.values.MapValue;
import org.gleba.language.values.NearNames;
import org.gleba.language.values.Nil;
import org.gleba.language.values.Printer;
import org.gleba.language.values.Signature;

/**
 * For a host that calls one function on batch after batch, and cannot wait for the collector. It calls the member {@code
 * $batches} of the namespace {@code gleba}, which scripts cannot read, for a map of these functions.
 */
final class BatchSupport {
    static final String NAME = "$batches";

    private BatchSupport() {}

    static Builtin builtin() {
        return new Builtin(
                NAME,
                "",
                "",
                _ -> new MapValue()
                        .put(
                                "check_call",
                                new Builtin("check_call", "source, function, *names", "", BatchSupport::checkCall))
                        .put("release", new Builtin("release", "buffer, allocations", "", BatchSupport::release))
                        .put("trim_closed", new Builtin("trim_closed", "", "", _ -> trimClosed())));
    }

    /** Checks, without running the source, that its function takes one argument by position and these by name. */
    private static Object checkCall(Arguments arguments) {
        String source = arguments.string(0);
        String function = arguments.string(1);
        Map<String, Stmt> declared = new LinkedHashMap<>();
        for (Stmt statement : Parser.parse(new SourceText("", source, source)).statements()) {
            switch (statement) {
                case Stmt.Function written -> declared.put(written.name().name(), written);
                case Stmt.Kernel kernel -> declared.put(kernel.name().name(), kernel);
                case Stmt.Declare binding -> declare(binding.target(), binding, declared);
                default -> {}
            }
        }
        switch (declared.get(function)) {
            case null ->
                throw new GlebaError(
                        ErrorKind.NAME,
                        "the script has no top-level function " + Printer.brief(function),
                        NearNames.hint(function, declared.keySet()));
            case Stmt.Kernel _ ->
                throw new GlebaError(ErrorKind.TYPE, function + " is a kernel", "name a fn that launches it");
            case Stmt.Function written -> {
                String[] names =
                        Arrays.stream(arguments.rest(2)).map(Printer::str).toArray(String[]::new);
                Signature.of(written.function()).plan(1 + names.length, names);
            }
            // What a let or var holds shows only when the script runs.
            default -> {}
        }
        return Nil.VALUE;
    }

    private static void declare(Stmt.Pattern pattern, Stmt statement, Map<String, Stmt> declared) {
        switch (pattern) {
            case Stmt.Single single -> declared.put(single.name(), statement);
            case Stmt.Unpack unpack -> unpack.items().forEach(item -> declare(item, statement, declared));
        }
    }

    /** Frees the memory behind a buffer or view, unless it is among the current context's first allocations. */
    private static Object release(Arguments arguments) {
        BufferValue value = arguments.as(0, BufferValue.class, "a buffer");
        if (value.isOpen()) {
            value.buffer().closeIfMadeAfter(Session.current().context(), arguments.integer(1));
        }
        return Nil.VALUE;
    }

    private static Object trimClosed() {
        Session.current().context().trimClosed();
        return Nil.VALUE;
    }
}

package org.gleba.language.js;

import com.oracle.truffle.api.CompilerDirectives;
import com.oracle.truffle.api.TruffleLanguage.Env;
import com.oracle.truffle.api.interop.InteropException;
import com.oracle.truffle.api.interop.InteropLibrary;
import com.oracle.truffle.api.interop.TruffleObject;
import com.oracle.truffle.api.library.ExportLibrary;
import com.oracle.truffle.api.library.ExportMessage;
import com.oracle.truffle.api.source.Source;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.language.runtime.BuiltinPart;
import org.gleba.language.runtime.GlebaContext;
import org.gleba.language.values.Builtin;
import org.gleba.language.values.GlebaValue;
import org.jspecify.annotations.Nullable;

/** {@code install_js}, which runs layer.js in the context's GraalJS. It needs none of GraalJS's classes. */
public final class JsLayer implements BuiltinPart {
    private static final String NAME = "install_js";
    private static final String JS = "js";

    @Override
    public List<String> names() {
        return List.of(NAME);
    }

    @Override
    public @Nullable Object make(String name) {
        return name.equals(NAME)
                ? new Builtin(
                        name,
                        "",
                        "Gives the JavaScript of this context its global gleba, and gives that.",
                        _ -> install())
                : null;
    }

    private static Object install() {
        GlebaContext context = GlebaContext.current();
        Env env = context.env();
        if (!env.getPublicLanguages().containsKey(JS)) {
            throw new GlebaError(
                    ErrorKind.PERMISSION,
                    "JavaScript cannot be reached from this context",
                    "use `gleba js`, or put GraalJS on the path and allow polyglot access");
        }
        Builtin isOwn = new Builtin("is_own", "value", "", arguments -> arguments.get(0) instanceof GlebaValue);
        try (InputStream in = JsLayer.class.getResourceAsStream("layer.js")) {
            String text = new String(in.readAllBytes(), StandardCharsets.UTF_8);
            Object layer = env.parsePublic(Source.newBuilder(JS, text, "<gleba>")
                            .internal(true)
                            .build())
                    .call();
            return InteropLibrary.getUncached().execute(layer, context.builtins(), isOwn, new ForeignBoolean());
        } catch (IOException | InteropException e) {
            throw CompilerDirectives.shouldNotReachHere(e);
        }
    }

    /** JavaScript can name its prototype for foreign booleans only through one of them. */
    @ExportLibrary(InteropLibrary.class)
    static final class ForeignBoolean implements TruffleObject {
        @ExportMessage(name = "isBoolean")
        @ExportMessage(name = "asBoolean")
        boolean yes() {
            return true;
        }
    }
}

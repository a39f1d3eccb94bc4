package org.gleba.stdlib.files;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.io.IOAccess;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Runs scripts on the built-in device, in a folder of their own. */
abstract class FileScripts {
    @TempDir
    Path folder;

    Context context;

    @BeforeEach
    void open() {
        context = Context.newBuilder("gleba")
                .allowIO(IOAccess.ALL)
                .allowNativeAccess(true)
                .option("gleba.Device", "cpu")
                .currentWorkingDirectory(folder)
                .build();
    }

    @AfterEach
    void close() {
        context.close();
    }

    void write(String name, byte[] contents) throws IOException {
        Files.write(folder.resolve(name), contents);
    }

    void write(String name, String contents) throws IOException {
        Files.writeString(folder.resolve(name), contents);
    }

    void run(String code) {
        context.eval("gleba", code);
    }

    String text(String expression) {
        return context.eval("gleba", "str(" + expression + ")").asString();
    }

    /** The message of the error, which must be of that kind. */
    String error(String kind, String expression) {
        return text("assert_error(\"" + kind + "\", fn() => " + expression + ").message");
    }
}

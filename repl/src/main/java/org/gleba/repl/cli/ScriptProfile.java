package org.gleba.repl.cli;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import org.gleba.language.profile.Profiling;
import org.gleba.language.profile.Tally;
import org.gleba.repl.session.Profiles;
import org.graalvm.polyglot.Context;
import org.jspecify.annotations.Nullable;

/** The profile of a whole command, over all the contexts that it runs. */
final class ScriptProfile {
    private final ProfileOptions options;
    private final Terminal terminal;
    private final Tally tally = new Tally();
    private @Nullable Profiling running;

    /** A trace that could not be written is refused before anything runs. */
    ScriptProfile(ProfileOptions options, Terminal terminal) {
        this.options = options;
        this.terminal = terminal;
        String trace = options.trace();
        if (trace == null) {
            return;
        }
        // The ending also keeps a forgotten name from making the script the file to overwrite.
        if (!trace.endsWith(".json")) {
            throw Refusal.usage("a trace's name ends in .json, unlike '" + trace + "'", "write --trace=OUT.json");
        }
        Path file = Scripts.path(trace).toAbsolutePath();
        if (Files.isDirectory(file) || !Files.isWritable(Files.exists(file) ? file : file.resolveSibling("."))) {
            throw Refusal.usage("cannot write '" + trace + "'", "name a file in a folder that exists and is writable");
        }
    }

    /** The context before it has closed. */
    void watch(Context context) {
        stop();
        running = Profiles.start(context, tally);
    }

    /** Closing a context waits for its work, unless the script was stopped. */
    private void stop() {
        if (running != null) {
            running.abandon();
        }
    }

    /** The last context has closed. */
    void report() {
        if (running == null) {
            return;
        }
        stop();
        if (options.table()) {
            terminal.printError(tally.table().text());
        }
        String trace = options.trace();
        if (trace != null) {
            try (Writer out = Files.newBufferedWriter(Scripts.path(trace))) {
                tally.writeTrace(out);
            } catch (IOException failure) {
                throw new Refusal(
                        Status.FAILURE,
                        Reports.placeless("cannot write '" + trace + "': " + Scripts.reason(failure), null));
            }
        }
    }
}

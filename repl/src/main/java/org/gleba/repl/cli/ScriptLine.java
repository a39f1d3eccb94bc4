package org.gleba.repl.cli;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A command line that runs a script. It is split here, not by picocli, whose classes are too old for the AOT cache
 * and would slow every start.
 *
 * @param language null for Gleba
 * @param script a file's name, {@code -} for standard input, or the code itself
 */
record ScriptLine(
        RunOptions options, @Nullable HostLanguage language, boolean inline, String script, List<String> arguments) {
    /** Null for any other command line, a wrong one too. */
    static @Nullable ScriptLine parse(String[] words) {
        String device = null;
        boolean check = false;
        String port = null;
        boolean sampler = false;
        boolean profile = false;
        String trace = null;
        HostLanguage language = null;
        for (int at = 0; at < words.length; at++) {
            String word = words[at];
            boolean more = at + 1 < words.length;
            if (word.equals("--device") && more) {
                device = words[++at];
            } else if (word.startsWith("--device=")) {
                device = word.substring("--device=".length());
            } else if (word.equals("--check")) {
                check = true;
            } else if (word.equals("--dap")) {
                port = Tools.DEFAULT_PORT;
            } else if (word.startsWith("--dap=")) {
                port = word.substring("--dap=".length());
            } else if (word.equals("--cpusampler")) {
                sampler = true;
            } else if (word.equals("--profile")) {
                profile = true;
            } else if (word.equals("--trace") && more) {
                trace = words[++at];
            } else if (word.startsWith("--trace=")) {
                trace = word.substring("--trace=".length());
            } else if (language == null && HostLanguage.named(word) != null) {
                language = HostLanguage.named(word);
            } else if (!word.equals("--jit")) {
                RunOptions options =
                        new RunOptions(device, check, new Tools(port, sampler), new ProfileOptions(profile, trace));
                if ((word.equals("-e") || word.equals("--")) && more) {
                    return startingAt(at + 1, words, options, language, word.equals("-e"));
                }
                boolean script = word.equals("-") || !(word.startsWith("-") || (language == null && isCommand(word)));
                return script ? startingAt(at, words, options, language, false) : null;
            }
        }
        return null;
    }

    /** The options of a line that lacks only a script, which starts the REPL; null for any other line. */
    static @Nullable RunOptions optionsAlone(String[] words) {
        String[] completed = Arrays.copyOf(words, words.length + 1);
        completed[words.length] = "-";
        ScriptLine line = parse(completed);
        if (line == null || line.language != null || line.inline || !line.arguments.isEmpty()) {
            return null;
        }
        return List.of(words).contains("--") ? null : line.options;
    }

    private static boolean isCommand(String word) {
        return switch (word) {
            case TestCommand.NAME,
                    DevicesCommand.NAME,
                    DoctorCommand.NAME,
                    EmitCommand.NAME,
                    ReplayCommand.NAME,
                    JupyterCommand.NAME,
                    NotebookCommand.NAME -> true;
            default -> false;
        };
    }

    private static ScriptLine startingAt(
            int at, String[] words, RunOptions options, @Nullable HostLanguage language, boolean inline) {
        return new ScriptLine(
                options, language, inline, words[at], List.of(words).subList(at + 1, words.length));
    }

    Script read(Terminal terminal) {
        return inline ? new Script("<eval>", script, null) : Scripts.named(script, terminal);
    }
}

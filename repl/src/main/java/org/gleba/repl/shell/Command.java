package org.gleba.repl.shell;

import java.util.Locale;
import org.gleba.repl.session.Language;
import org.jspecify.annotations.Nullable;

/** What can follow a colon at the prompt. */
enum Command {
    HELP("[NAME]", "Show this, or what is known about a name."),
    LOAD("FILE", "Run a file here, and keep what it defines."),
    SAVE("FILE", "Write the inputs that succeeded to a new file."),
    TIME("CODE", "Run code, wait for the device, and say how long that took."),
    PROFILE("CODE", "Run code, and list its kernels and copies with their times."),
    MEM("", "Show the device's memory, and the buffers that have names."),
    DEVICE("[ID]", "Show or change the device on which new values are made."),
    EMIT("KERNEL [cuda|opencl|glsl]", "Show the code that is generated for a kernel."),
    RESET("", "Forget every name, and free the devices' memory."),
    PYTHON("[CODE]", "Switch to Python, or run one input in it."),
    JS("[CODE]", "Switch to JavaScript, or run one input in it."),
    GLEBA("[CODE]", "Switch to Gleba, or run one input in it."),
    QUIT("", "Leave, as Ctrl-D does.");

    private static final String KEYS = """
            Tab completes. Up and Ctrl-R find earlier inputs. Alt-Enter adds a line.
            Ctrl-C stops what is running, or clears the input. _ is the last result.""";

    final String operands;
    final String summary;

    Command(String operands, String summary) {
        this.operands = operands;
        this.summary = summary;
    }

    /** With its colon. */
    String word() {
        return ":" + name().toLowerCase(Locale.ROOT);
    }

    String usage() {
        return (word() + " " + operands).strip();
    }

    static @Nullable Command named(String word) {
        for (Command command : values()) {
            if (command.word().equals(word)) {
                return command;
            }
        }
        return null;
    }

    /** The language of the code that follows the command, or null if what follows is not code. */
    @Nullable
    Language codeLanguage(Language current) {
        return this == TIME || this == PROFILE || this == HELP ? current : Language.named(word().substring(1));
    }

    static String help() {
        StringBuilder text = new StringBuilder();
        for (Command command : values()) {
            text.append(command.usage())
                    .repeat(' ', EMIT.usage().length() + 2 - command.usage().length());
            text.append(command.summary).append('\n');
        }
        return text + "\n" + KEYS;
    }
}

package org.gleba.repl.cli;

import java.util.List;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.Source;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = EmitCommand.NAME, description = "Print the code generated for a file's fully typed kernels.")
final class EmitCommand implements Action {
    static final String NAME = "emit";

    private static final List<String> TARGETS = List.of("cuda", "opencl", "glsl");

    private final GlebaCommand root;

    @Parameters(paramLabel = "FILE", description = "A script. It is not run.")
    String file = "";

    @Option(names = "--target", required = true, paramLabel = "TARGET", description = "cuda, opencl or glsl.")
    String target = "";

    EmitCommand(GlebaCommand root) {
        this.root = root;
    }

    @Override
    public int run() {
        if (!TARGETS.contains(target)) {
            throw Refusal.usage("there is no target '" + target + "'", "the targets are " + String.join(", ", TARGETS));
        }
        Terminal terminal = root.terminal;
        Source source = Scripts.named(file, terminal).source();
        try (Context context = Contexts.builder(terminal, root.options())
                .option("gleba.Emit", target)
                .build()) {
            terminal.print(
                    Contexts.evaluate(context, source, terminal).asString().stripTrailing());
            return Status.SUCCESS;
        }
    }
}

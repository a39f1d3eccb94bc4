package org.gleba.repl.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.gleba.repl.jupyter.JupyterError;
import org.gleba.repl.jupyter.JupyterKernel;
import org.gleba.repl.jupyter.KernelSpec;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = JupyterCommand.NAME, description = "Install or run the Jupyter kernel.")
final class JupyterCommand implements Action {
    static final String NAME = "jupyter";

    private JupyterCommand() {}

    static CommandLine of(GlebaCommand root) {
        return new CommandLine(new JupyterCommand())
                .addSubcommand(new Install(root))
                .addSubcommand(new Kernel(root));
    }

    @Override
    public int run() {
        throw Refusal.usage("`gleba jupyter` needs a command", "write `gleba jupyter install`");
    }

    private static Refusal refusal(JupyterError failure) {
        return Refusal.usage(String.valueOf(failure.getMessage()), failure.hint());
    }

    @Command(
            name = "install",
            description = "Tell Jupyter how to start Gleba, with the --device, --check and --jit given here.",
            sortOptions = false)
    static final class Install implements Action {
        private final GlebaCommand root;

        @Option(names = "--user", description = "For this user, which is the default. JUPYTER_DATA_DIR moves it.")
        boolean user;

        @Option(names = "--sys-prefix", description = "In the active conda or virtual environment.")
        boolean sysPrefix;

        @Option(names = "--prefix", paramLabel = "DIR", description = "In DIR/share/jupyter.")
        @Nullable
        String prefix;

        @Option(names = "--name", paramLabel = "NAME", description = "Another name than gleba, to keep several.")
        String name = "gleba";

        Install(GlebaCommand root) {
            this.root = root;
        }

        @Override
        public int run() {
            if (Stream.of(user, sysPrefix, prefix != null)
                            .filter(given -> given)
                            .count()
                    > 1) {
                throw Refusal.usage("the kernel goes in one place", "give one of --user, --sys-prefix and --prefix");
            }
            KernelSpec spec = new KernelSpec(root.terminal::variable);
            try {
                Path folder = spec.install(dataFolder(spec), name, title(), command());
                root.terminal.print("installed the kernel '" + folder.getFileName() + "' in " + folder);
                return Status.SUCCESS;
            } catch (JupyterError failure) {
                throw refusal(failure);
            }
        }

        private Path dataFolder(KernelSpec spec) {
            if (prefix != null) {
                return KernelSpec.folderUnder(Scripts.path(prefix));
            }
            return sysPrefix ? KernelSpec.folderUnder(spec.sysPrefix()) : spec.userFolder();
        }

        private String title() {
            String detail = root.device != null ? root.device : name;
            return detail.equals("gleba") ? "Gleba" : "Gleba (" + detail + ")";
        }

        private List<String> command() {
            String launcher = root.terminal.variable("GLEBA_LAUNCHER");
            if (launcher == null) {
                throw Refusal.usage("Gleba was not started by its launcher", "run `bin/gleba jupyter install`");
            }
            List<String> words = new ArrayList<>(List.of(launcher));
            if (root.device != null) {
                words.add("--device=" + Contexts.chosenDevice(root.terminal, root.device));
            }
            if (root.check) {
                words.add("--check");
            }
            if (root.jit) {
                words.add("--jit");
            }
            words.addAll(List.of(NAME, "kernel", "{connection_file}"));
            return words;
        }
    }

    @Command(name = "kernel", description = "Run the kernel. Jupyter does this.")
    static final class Kernel implements Action {
        private final GlebaCommand root;

        @Parameters(index = "0", paramLabel = "FILE", description = "The connection file.")
        String file = "";

        /** Some front ends add their own command line, as {@code jupyter run} does. */
        @CommandLine.Unmatched
        List<String> ignored = new ArrayList<>();

        Kernel(GlebaCommand root) {
            this.root = root;
        }

        @Override
        public int run() {
            Terminal terminal = root.terminal;
            // Refuses a misspelt device now, and not at each cell.
            Contexts.chosenDevice(terminal, root.device);
            JupyterKernel.Setting setting = new JupyterKernel.Setting(
                    () -> Contexts.builder(terminal, root.options()),
                    GlebaCommand.version(),
                    terminal::printError,
                    failure -> Reports.of(failure, terminal),
                    terminal.variable("JPY_PARENT_PID"));
            try {
                JupyterKernel.serve(Scripts.file(file).code(), setting);
                return Status.SUCCESS;
            } catch (JupyterError failure) {
                throw refusal(failure);
            }
        }
    }
}

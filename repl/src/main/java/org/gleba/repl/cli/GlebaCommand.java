package org.gleba.repl.cli;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Stack;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.IParameterPreprocessor;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;

/** Every command line but a {@link ScriptLine}. */
@Command(
        name = "gleba",
        customSynopsis = {
            "gleba [--device ID] [--check] [--jit]",
            "       gleba [--device ID] [--check] [--jit] FILE [ARGS]",
            "       gleba [--device ID] [--check] [--jit] -e CODE [ARGS]",
            "       gleba [--device ID] [--check] [--jit] - [ARGS]",
            "       gleba COMMAND [OPTIONS]"
        },
        description = "Starts the REPL, or runs a Gleba script: a file, the code itself, or standard input.",
        sortOptions = false)
final class GlebaCommand implements Action {
    final Terminal terminal;
    private final ToIntFunction<ScriptLine> scriptRunner;

    /** Here for the help, and for the error when its code is missing. */
    @Option(names = "-e", paramLabel = "CODE", description = "Run CODE instead of a file.")
    @Nullable
    String code;

    @Option(
            names = "--device",
            paramLabel = "ID",
            scope = ScopeType.INHERIT,
            description = "The default device, such as cpu, opencl or cuda:1. GLEBA_DEVICE sets it too.")
    @Nullable
    String device;

    @Option(
            names = "--check",
            scope = ScopeType.INHERIT,
            description = "Wait for each launch, and report writes just outside its buffers.")
    boolean check;

    @Option(
            names = "--dap",
            arity = "0..1",
            paramLabel = "PORT",
            preprocessor = AttachedPort.class,
            scope = ScopeType.INHERIT,
            description = "Wait for a debugger on 127.0.0.1, at port " + Tools.DEFAULT_PORT + " or as --dap=PORT says.")
    @Nullable
    String port;

    @Option(
            names = "--cpusampler",
            scope = ScopeType.INHERIT,
            description = "At the end, list the functions that the host's time went to.")
    boolean sampler;

    @Option(
            names = "--profile",
            scope = ScopeType.INHERIT,
            description = "At the end, list the kernels and copies that the devices' time went to.")
    boolean profile;

    @Option(
            names = "--trace",
            paramLabel = "OUT.json",
            scope = ScopeType.INHERIT,
            description = "Write the kernels and copies as a trace, which Perfetto opens.")
    @Nullable
    String trace;

    /** The launcher has acted on it already. */
    @Option(
            names = "--jit",
            scope = ScopeType.INHERIT,
            description = "Compile host code: a slower start, and faster loops.")
    boolean jit;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    @Option(
            names = {"-V", "--version"},
            description = "Show the version.")
    boolean version;

    private GlebaCommand(Terminal terminal, ToIntFunction<ScriptLine> scriptRunner) {
        this.terminal = terminal;
        this.scriptRunner = scriptRunner;
    }

    static int execute(Terminal terminal, ToIntFunction<ScriptLine> scriptRunner, String[] words) {
        GlebaCommand root = new GlebaCommand(terminal, scriptRunner);
        CommandLine parser = root.parser();
        try {
            CommandLine chosen = parser.parseArgs(words).asCommandLineList().getLast();
            if (root.help) {
                chosen.setSeparator(" ");
                terminal.print(chosen.getUsageMessage(Ansi.OFF).stripTrailing());
                return Status.SUCCESS;
            }
            Action action = chosen.getCommand();
            if (!(action == root || action instanceof TestCommand || action instanceof HostCommand)) {
                root.options().profile().refuse("write `gleba --profile FILE`, or call profile(fn)");
            }
            return action.run();
        } catch (ParameterException wrong) {
            String message = String.valueOf(wrong.getMessage());
            throw Refusal.usage(
                    message.substring(0, 1).toLowerCase(Locale.ROOT) + message.substring(1),
                    "`" + wrong.getCommandLine().getCommandSpec().qualifiedName() + " --help` shows the usage");
        }
    }

    private CommandLine parser() {
        return new CommandLine(this)
                .addSubcommand(new TestCommand(this))
                .addSubcommand(new DevicesCommand(this))
                .addSubcommand(new DoctorCommand(this))
                .addSubcommand(new EmitCommand(this))
                .addSubcommand(new ReplayCommand(this))
                .addSubcommand(JupyterCommand.of(this))
                .addSubcommand(new NotebookCommand(this))
                .addSubcommand(HostCommand.of(HostLanguage.PYTHON))
                .addSubcommand(HostCommand.of(HostLanguage.JS))
                .setExpandAtFiles(false)
                .setOverwrittenOptionsAllowed(true);
    }

    RunOptions options() {
        return new RunOptions(device, check, new Tools(port, sampler), new ProfileOptions(profile, trace));
    }

    static String version() {
        return Scripts.version();
    }

    @Override
    public int run() {
        if (version) {
            terminal.print("gleba " + version());
            return Status.SUCCESS;
        }
        if (terminal.interactive()) {
            return ReplCommand.run(terminal, options());
        }
        return scriptRunner.applyAsInt(new ScriptLine(options(), null, false, "-", List.of()));
    }

    /** Keeps a bare {@code --dap} from taking the next word for its port. */
    static final class AttachedPort implements IParameterPreprocessor {
        @Override
        public boolean preprocess(Stack<String> words, CommandSpec command, ArgSpec option, Map<String, Object> info) {
            if (!"=".equals(info.get("separator"))) {
                words.push(Tools.DEFAULT_PORT);
            }
            return false;
        }
    }
}

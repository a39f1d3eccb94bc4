package org.gleba.repl.jupyter;

import com.google.gson.GsonBuilder;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Writes the {@code kernel.json} by which Jupyter finds and starts the kernel. */
public final class KernelSpec {
    /** A Jupyter server is often started without the user's shell, and Gleba may not start without these. */
    private static final List<String> KEPT_VARIABLES = List.of("GLEBA_JAVA_HOME");

    private final Function<String, @Nullable String> environment;

    public KernelSpec(Function<String, @Nullable String> environment) {
        this.environment = environment;
    }

    /** Jupyter's data folder for this user. */
    public Path userFolder() {
        String chosen = environment.apply("JUPYTER_DATA_DIR");
        if (chosen != null) {
            return Path.of(chosen);
        }
        String variable = environment.apply("HOME");
        Path home = Path.of(variable != null ? variable : System.getProperty("user.home"));
        if (System.getProperty("os.name").startsWith("Mac")) {
            return home.resolve("Library/Jupyter");
        }
        String data = environment.apply("XDG_DATA_HOME");
        return (data != null ? Path.of(data) : home.resolve(".local/share")).resolve("jupyter");
    }

    public static Path folderUnder(Path prefix) {
        return prefix.resolve("share/jupyter");
    }

    /** The active Python environment, found without running Python. */
    public Path sysPrefix() {
        for (String variable : List.of("VIRTUAL_ENV", "CONDA_PREFIX")) {
            String prefix = environment.apply(variable);
            if (prefix != null) {
                return Path.of(prefix);
            }
        }
        String path = environment.apply("PATH");
        for (String folder : path == null ? new String[0] : path.split(File.pathSeparator, -1)) {
            if (Files.isRegularFile(Path.of(folder, "jupyter"))) {
                return Path.of(folder, "..").toAbsolutePath().normalize();
            }
        }
        throw new JupyterError(
                "no Python environment is active, and there is no jupyter on PATH",
                "activate one, or name its folder with --prefix");
    }

    /**
     * Replaces a kernel of the same name, and gives its folder.
     *
     * @param command starts the kernel, given a connection file
     */
    public Path install(Path dataFolder, String name, String title, List<String> command) {
        if (!name.matches("\\w[\\w.-]*")) {
            throw new JupyterError(
                    "'" + name + "' is not a kernel's name", "use ASCII letters and digits, and then also . - and _");
        }
        Map<String, Object> spec = new LinkedHashMap<>();
        spec.put("argv", command);
        spec.put("display_name", title);
        spec.put("language", "gleba");
        spec.put("interrupt_mode", "message");
        spec.put("env", keptVariables());
        String json = new GsonBuilder()
                .setPrettyPrinting()
                .disableHtmlEscaping()
                .create()
                .toJson(spec);
        Path folder = dataFolder
                .resolve("kernels")
                .resolve(name.toLowerCase(Locale.ROOT))
                .toAbsolutePath();
        try {
            Files.createDirectories(folder);
            Files.writeString(folder.resolve("kernel.json"), json + "\n");
            return folder;
        } catch (IOException _) {
            throw new JupyterError(
                    "cannot write to '" + folder + "'", "choose another place with --prefix or JUPYTER_DATA_DIR");
        }
    }

    private Map<String, String> keptVariables() {
        Map<String, String> kept = new TreeMap<>();
        for (String variable : KEPT_VARIABLES) {
            String value = environment.apply(variable);
            if (value != null) {
                // Jupyter expands variables in these values.
                kept.put(variable, value.replace("$", "$$"));
            }
        }
        return kept;
    }
}

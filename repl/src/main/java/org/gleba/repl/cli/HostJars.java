package org.gleba.repl.cli;

import java.io.File;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;

/**
 * GraalPy and GraalJS for the REPL. On the module path they would cost it the JDK's AOT cache, so the launcher only
 * names their folders, and Truffle finds them through the class loader of the thread that makes a context.
 */
final class HostJars {
    private HostJars() {}

    /** The threads that this one starts from now on inherit them. */
    static void bringWithinReach() {
        List<URL> jars = new ArrayList<>();
        for (String folder : System.getenv().getOrDefault("GLEBA_HOST_JARS", "").split(File.pathSeparator, -1)) {
            File[] files = folder.isEmpty() ? null : new File(folder).listFiles();
            for (File file : files == null ? List.<File>of() : List.of(files)) {
                try {
                    jars.add(file.toURI().toURL());
                } catch (MalformedURLException failure) {
                    throw new UncheckedIOException(failure);
                }
            }
        }
        if (!jars.isEmpty()) {
            Thread.currentThread().setContextClassLoader(new URLClassLoader(jars.toArray(new URL[0])));
        }
    }
}

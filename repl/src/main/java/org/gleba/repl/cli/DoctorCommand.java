package org.gleba.repl.cli;

import java.lang.module.ModuleFinder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.gleba.interop.backend.Backend;
import org.gleba.interop.gpu.Backends;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.Value;
import picocli.CommandLine.Command;

/** A missing driver is only reported. The command fails when a device is there and does not work. */
@Command(name = DoctorCommand.NAME, description = "Check the installation, and say how to get what is missing.")
final class DoctorCommand implements Action {
    static final String NAME = "doctor";

    private static final String OK = "ok";
    private static final String MISSING = "missing";
    private static final String OPTIONAL = "optional";
    private static final String FAILED = "FAILED";

    private final GlebaCommand root;
    private final List<List<String>> rows = new ArrayList<>();

    DoctorCommand(GlebaCommand root) {
        this.root = root;
    }

    @Override
    public int run() {
        add(OK, "Gleba", GlebaCommand.version() + ", on the Java in " + System.getProperty("java.home"));
        checkJit();
        for (Backend backend : Backends.all()) {
            for (Backend.Finding finding : backend.diagnose()) {
                add(finding.found() ? OK : MISSING, finding.subject(), finding.detail());
            }
            for (Backend.Finding finding : backend.diagnoseOptional()) {
                add(finding.found() ? OK : OPTIONAL, finding.subject(), finding.detail());
            }
        }
        checkCache();
        try (Context context = Contexts.builder(root.terminal, root.options()).build()) {
            Value probe = context.eval(Scripts.LANGUAGE, Scripts.resource("doctor.gleba"));
            for (Value device : DevicesCommand.devices(context)) {
                checkDevice(device, probe);
            }
        }
        root.terminal.print(Table.of(rows));
        return rows.stream().anyMatch(row -> row.getFirst().equals(FAILED)) ? Status.FAILURE : Status.SUCCESS;
    }

    private void add(String state, String subject, String detail) {
        rows.add(List.of(state, subject, detail));
    }

    private void checkJit() {
        if (ModuleLayer.boot().findModule("org.graalvm.truffle.runtime").isPresent()) {
            add(OK, "JIT", "on: Graal compiles host code");
        } else if (ModuleFinder.ofSystem().find("jdk.internal.vm.ci").isPresent()) {
            add(OK, "JIT", "off, for a quick start; --jit turns it on");
        } else {
            add(MISSING, "JIT", "this Java has no JVMCI, which --jit needs; set GLEBA_JAVA_HOME to a full JDK 25");
        }
    }

    private void checkCache() {
        Path cache = Backends.kernelCache();
        Path existing = cache == null ? null : cache.toAbsolutePath();
        while (existing != null && !Files.exists(existing)) {
            existing = existing.getParent();
        }
        if (existing != null && Files.isDirectory(existing) && Files.isWritable(existing)) {
            add(OK, "kernel cache", String.valueOf(cache));
        } else {
            add(MISSING, "kernel cache", "cannot write " + cache + "; set GLEBA_CACHE_DIR to another folder");
        }
    }

    private void checkDevice(Value device, Value probe) {
        String id = device.getMember("id").asString();
        String name = device.getMember("name").asString();
        try {
            probe.executeVoid(device);
            add(OK, id, name + " ran a kernel");
        } catch (RuntimeException failure) {
            add(FAILED, id, name + ": " + Reports.brief(failure, root.terminal));
        }
    }
}

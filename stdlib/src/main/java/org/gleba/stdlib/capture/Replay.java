package org.gleba.stdlib.capture;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Consumer;
import org.gleba.interop.error.DeviceLost;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.foreign.ModuleFormat;
import org.gleba.interop.gpu.Device;
import org.gleba.interop.gpu.DeviceContext;
import org.gleba.language.device.Session;
import org.gleba.language.runtime.ScriptFiles;
import org.gleba.language.values.GlebaException;
import org.gleba.language.values.Printer;
import org.jspecify.annotations.Nullable;

/** Runs a capture's launches again, in the context that this thread has entered. Failures are {@link GlebaError}s. */
public final class Replay {
    private final Session session = Session.current();
    private final Settings settings;
    private final Consumer<String> out;
    private final Consumer<String> err;
    private final Archive archive;
    private final KernelReader kernels;
    private final List<Fields> launches;

    /**
     * How to replay.
     *
     * @param deviceChosen whether all launches go to the default device, and not each to the one that it ran on
     * @param kernel an edited source, or a folder of them
     */
    public record Settings(boolean deviceChosen, @Nullable Path kernel, double rtol, double atol) {}

    private interface Work<T> {
        T with(Archive archive) throws IOException;
    }

    private Replay(
            Archive archive, KernelReader kernels, Settings settings, Consumer<String> out, Consumer<String> err) {
        this.archive = archive;
        this.kernels = kernels;
        this.settings = settings;
        this.out = out;
        this.err = err;
        launches = archive.manifest().objects("launches");
    }

    /** Whether every launch ran without a fault, and gave what it gave before. */
    public static boolean run(Path file, Settings settings, Consumer<String> out, Consumer<String> err) {
        return open(file, archive -> {
            Sources sources = new Sources(archive);
            Edits edits = new Edits(settings.kernel(), sources);
            try (KernelReader kernels = new KernelReader(archive, sources, edits)) {
                Replay replay = new Replay(archive, kernels, settings, out, err);
                replay.prepare(edits);
                return replay.runAll();
            }
        });
    }

    /** Writes the capture's code into a folder, and gives the files. */
    public static List<Path> extract(Path file, Path folder) {
        return open(file, archive -> new Sources(archive).extract(folder));
    }

    /** The text that a user sees for an error that this class throws. */
    public static String report(Throwable failure) {
        return GlebaException.of(failure, null).report();
    }

    private static <T> T open(Path file, Work<T> work) {
        return ScriptFiles.access(file.toString(), "replay", _ -> {
            try (Archive archive = Archive.open(file)) {
                return work.with(archive);
            } catch (Damage damage) {
                throw new GlebaError(
                        ErrorKind.IO,
                        "cannot replay " + Printer.repr(file.toString()) + ": " + damage.getMessage(),
                        damage.hint());
            }
        });
    }

    /** What is wrong with a device or an edit comes out before anything runs. */
    private void prepare(Edits edits) throws IOException {
        if (launches.isEmpty()) {
            throw Fields.wrong("a launch");
        }
        boolean edited = false;
        Set<String> names = new LinkedHashSet<>();
        for (Fields launch : launches) {
            edited |= find(launch, contextFor(launch)).edit() != null;
            names.add(launch.text("kernel"));
        }
        if (edits.isOneFile() && !edited) {
            throw new GlebaError(
                    ErrorKind.NAME,
                    settings.kernel() + " has none of the captured kernels",
                    "they are " + String.join(", ", names) + "; an edit keeps a kernel's name and language");
        } else if (settings.kernel() != null && !edited) {
            out.accept("note: no source in " + settings.kernel() + " differs from the captured one");
        }
    }

    private KernelReader.Found find(Fields launch, DeviceContext context) throws IOException {
        Runnable leave = session.enter(context.defaultStream());
        try {
            return kernels.find(launch, context);
        } finally {
            leave.run();
        }
    }

    private DeviceContext contextFor(Fields launch) {
        ModuleFormat format = kernels.formatOf(launch);
        Device device = settings.deviceChosen() ? null : sameAs(launch.text("device"));
        device = device != null ? device : session.device();
        if (format != null && !format.deviceKind().equals(device.kind())) {
            throw new GlebaError(
                    ErrorKind.DEVICE,
                    device.id() + " cannot run kernel " + launch.text("kernel") + ", which is " + format.label()
                            + " code",
                    "replay it with --device " + format.deviceKind() + ", where `gleba devices` lists such a device");
        }
        return device.primaryContext();
    }

    /** The device of that id, or else the first of its kind. */
    private @Nullable Device sameAs(String id) {
        try {
            return session.devices().find(id);
        } catch (GlebaError _) {
            return id.contains(":") ? sameAs(id.substring(0, id.indexOf(':'))) : null;
        }
    }

    private boolean runAll() throws IOException {
        int passed = 0;
        for (int number = 1; number <= launches.size(); number++) {
            Fields launch = launches.get(number - 1);
            DeviceContext context = contextFor(launch);
            Runnable leave = session.enter(context.defaultStream());
            try {
                passed += runOne(launch, "launch " + number + " (" + launch.text("kernel") + ")", context) ? 1 : 0;
            } finally {
                leave.run();
            }
        }
        Fields omitted = archive.manifest().object("omitted");
        if (!omitted.names().isEmpty()) {
            StringJoiner work = new StringJoiner(", ", "note: other work ran too, and was not captured: ", "");
            omitted.names().forEach(name -> work.add(omitted.count(name, Long.MAX_VALUE) + " " + name));
            out.accept(work.toString());
        }
        out.accept(passed + " passed, " + (launches.size() - passed) + " failed");
        return passed == launches.size();
    }

    private boolean runOne(Fields launch, String label, DeviceContext context) throws IOException {
        KernelReader.Found found = kernels.find(launch, context);
        String line = label + " on " + context.device().id() + (found.edit() == null ? "" : ", from " + found.edit());
        Fields captured = launch.has("fault") ? launch.object("fault") : null;
        List<GlebaError> errors = new ArrayList<>();
        try (LaunchReplay replay = new LaunchReplay(archive, launch, found, context)) {
            GlebaError fault = replay.run();
            if (fault instanceof DeviceLost lost) {
                out.accept("FAIL  " + line);
                noteFault(captured, true);
                throw session.explain(lost);
            } else if (fault != null) {
                errors.add(
                        new GlebaError(fault.kind(), label + ": " + fault.getMessage(), fault.hint(), fault.place()));
            } else if (captured == null || !captured.flag("fatal")) {
                for (String mismatch : replay.mismatches(settings.rtol(), settings.atol())) {
                    errors.add(new GlebaError(ErrorKind.ASSERT, "mismatch in " + label + ": " + mismatch));
                }
            }
            out.accept((errors.isEmpty() ? "ok    " : "FAIL  ") + line);
            noteFault(captured, fault != null);
        }
        errors.forEach(error -> err.accept(report(error)));
        return errors.isEmpty();
    }

    private void noteFault(@Nullable Fields captured, boolean again) {
        if (captured != null) {
            out.accept("      " + (again ? "it faulted when captured too: " : "it no longer has the captured fault: ")
                    + captured.text("message"));
        }
    }
}

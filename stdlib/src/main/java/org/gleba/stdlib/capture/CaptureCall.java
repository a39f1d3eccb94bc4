package org.gleba.stdlib.capture;

import com.oracle.truffle.api.exception.AbstractTruffleException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.StringJoiner;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.gpu.WorkTally;
import org.gleba.language.device.Session;
import org.gleba.language.runtime.GlebaContext;
import org.gleba.language.runtime.ScriptFiles;
import org.gleba.language.values.Errors;
import org.gleba.language.values.Nil;
import org.gleba.language.values.Values;
import org.gleba.stdlib.io.Output;
import org.jspecify.annotations.Nullable;

/** One call of {@code capture}, which leaves a whole new file or else the old one. */
final class CaptureCall {
    private final Session session = Session.current();
    private final Object function;
    private Object result = Nil.VALUE;
    private @Nullable RuntimeException thrown;
    private String leftOut = "";

    private CaptureCall(Object function) {
        this.function = function;
    }

    static Object run(String path, Object function) {
        CaptureCall call = new CaptureCall(function);
        if (call.session.launchWatcher() != null) {
            throw Errors.value("capture cannot run inside another capture");
        }
        ScriptFiles.access(path, "write", file -> {
            Output.replace(file, call::writeTo);
            if (!call.leftOut.isEmpty()) {
                String warning = "warning: " + path
                        + " leaves out the work of array expressions, graphs, cuBLAS and cuFFT: " + call.leftOut + "\n";
                GlebaContext.current().env().err().write(warning.getBytes(StandardCharsets.UTF_8));
                GlebaContext.current().flush();
            }
            return file;
        });
        if (call.thrown != null) {
            throw call.thrown;
        }
        return call.result;
    }

    private void writeTo(Output output) throws IOException {
        try (ArchiveWriter archive = new ArchiveWriter(output);
                WorkTally others = new WorkTally(session.devices())) {
            if (others.isRecording()) {
                throw Errors.value("capture cannot run while a graph is recorded");
            }
            Capture capture = new Capture(session, archive, others);
            call(capture);
            leftOut = computations(others);
            if (capture.isEmpty()) {
                throw new GlebaError(
                        ErrorKind.VALUE,
                        "the function launched no kernel, so there is nothing to capture",
                        leftOut.isEmpty()
                                ? null
                                : "array expressions and graphs cannot be captured (it ran " + leftOut
                                        + "): write the step as a kernel, or call the graph's function");
            }
            capture.finish();
        }
    }

    private void call(Capture capture) {
        Runnable stop = session.watchLaunches(capture);
        try {
            result = Values.call(function);
        } catch (GlebaError | AbstractTruffleException error) {
            if (!capture.hasFault()) {
                throw error;
            }
            thrown = error;
        } finally {
            stop.run();
        }
    }

    private static String computations(WorkTally others) {
        StringJoiner text = new StringJoiner(", ");
        others.counts().forEach((work, count) -> {
            if (work.computes()) {
                text.add(count + " " + work.name());
            }
        });
        return text.toString();
    }
}

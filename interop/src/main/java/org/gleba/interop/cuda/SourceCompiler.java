package org.gleba.interop.cuda;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.gleba.interop.csource.PreparedCuda;
import org.gleba.interop.cuda.CudaCompiler.Result;
import org.gleba.interop.cuda.bindings.Nvrtc;
import org.gleba.interop.cuda.code.CompilerLog;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.foreign.BuildFailure;
import org.gleba.interop.foreign.Diagnostic;
import org.gleba.interop.loader.ToolkitHeaders;

/** Runs NVRTC on one module's source, with whatever is put before and after it. */
final class SourceCompiler {
    /** What the compiler calls the text after the source. */
    static final String EPILOGUE = "__gleba_epilogue.h";

    static final String PRELUDE = "__gleba_prelude.h";
    private static final String MACROS = "__gleba_macros.h";

    private final PreparedCuda source;
    private final NvrtcOptions options;
    private final List<String> common = new ArrayList<>();
    private final boolean minimal;
    private int runs;

    SourceCompiler(PreparedCuda source, NvrtcOptions options, ToolkitHeaders toolkit, int architecture) {
        this.source = source;
        this.options = options;
        common.addAll(List.of("--pre-include=" + PRELUDE, "--pre-include=" + MACROS));
        common.addAll(source.options());
        for (Path folder : toolkit.includeFolders()) {
            common.add("--include-path=" + folder);
        }
        boolean recent = CudaCompiler.isRecent();
        if (recent) {
            common.add("--no-cache");
        }
        minimal = recent && !mayUseRuntime();
        common.addAll(options.forDevice(architecture));
    }

    private boolean mayUseRuntime() {
        boolean uses = source.readsOtherHeaders() || namesRuntime(source.text()) || namesRuntime(options.macros());
        for (Map.Entry<String, String> header : source.headers().entrySet()) {
            uses = uses || (source.header(header.getKey()) != null && namesRuntime(header.getValue()));
        }
        return uses;
    }

    private static boolean namesRuntime(String text) {
        for (int at = text.indexOf("cuda"); at >= 0 && at + 4 < text.length(); at = text.indexOf("cuda", at + 1)) {
            if (Character.isUpperCase(text.charAt(at + 4))) {
                return true;
            }
        }
        return text.contains("CUDART") || text.contains("CUDA_VERSION");
    }

    int runs() {
        return runs;
    }

    /** The source as the user asked for it, with no descriptions. A refusal is a {@link BuildFailure}. */
    Result plain(List<String> expressions) {
        Result result = run(Prelude.NONE, "", expressions, options.standard());
        if (!result.succeeded()) {
            throw failure(result.log());
        }
        return result;
    }

    /** This may fail through no fault of the user's. Its code is theirs only if their standard allows describing. */
    Result describing(Prelude prelude, String epilogue, List<String> expressions) {
        String standard = options.allowsDescribing() ? options.standard() : NvrtcOptions.DESCRIBING_STANDARD;
        return run(prelude, epilogue, expressions, standard);
    }

    List<Diagnostic> diagnostics(Result result) {
        return result.log().isEmpty() ? List.of() : CompilerLog.parse(result.log(), source);
    }

    private Result run(Prelude prelude, String epilogue, List<String> expressions, String standard) {
        Map<String, String> headers = new LinkedHashMap<>(source.headers());
        headers.put(PRELUDE, prelude.text());
        headers.put(MACROS, options.macros());
        headers.put(EPILOGUE, epilogue + "\n");
        String text = epilogue.isEmpty() ? source.text() : source.text() + "\n\n#include \"" + EPILOGUE + "\"\n";
        List<String> all = new ArrayList<>(common);
        all.add("--std=" + standard);
        // Leaving out textures and the runtime's API saves much of what describing costs. If they are missed after
        // all, the build goes on without handles, and so with everything.
        if (minimal && prelude.handles()) {
            all.add("--minimal");
        }
        runs++;
        Result result = CudaCompiler.run(new CudaCompiler.Job(source.name(), text, headers, all, expressions, true));
        if (result.status() == Nvrtc.NVRTC_ERROR_INVALID_OPTION
                || result.log().startsWith("ptxas fatal   : Unknown option")) {
            throw new GlebaError(
                    ErrorKind.VALUE,
                    "the CUDA compiler does not accept the options: "
                            + failure(result.log()).getMessage(),
                    "they are NVRTC's options, such as --use_fast_math, -lineinfo or -std=c++20");
        }
        return result;
    }

    private BuildFailure failure(String log) {
        String first = log.lines().findFirst().orElse("");
        return Failures.of(CompilerLog.parse(log, source), "the CUDA compiler rejected the module\n" + first);
    }
}

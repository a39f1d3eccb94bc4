package org.gleba.interop.cuda;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.gleba.interop.csource.Includes;
import org.gleba.interop.csource.PreparedCuda;
import org.gleba.interop.cuda.CudaCompiler.Result;
import org.gleba.interop.cuda.code.CppName;
import org.gleba.interop.cuda.code.KernelCode;
import org.gleba.interop.cuda.code.KernelEntry;
import org.gleba.interop.cuda.code.ModuleImage;
import org.gleba.interop.cuda.code.PtxOutline;
import org.gleba.interop.cuda.code.Redirection;
import org.gleba.interop.cuda.code.TypeText;
import org.gleba.interop.cuda.code.VariableEntry;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.foreign.ModuleSource;
import org.gleba.interop.loader.ToolkitHeaders;
import org.jspecify.annotations.Nullable;

/**
 * Compiles CUDA C++ and learns its types from the compiler, usually in one run. No driver is needed. Whether source is
 * refused, and in what words, is always decided by a run that asks nothing.
 */
final class SourceBuild {
    /** Only the first use of a struct that cannot be taken apart is blamed, so the search for the others is cut short. */
    private static final int PATIENCE = 3;

    private static final int MAX_ROUNDS = 10;

    private final ModuleSource source;
    private final NvrtcOptions options;
    private final SourceCompiler compiler;
    private final Declarations declarations;

    SourceBuild(ModuleSource source, Includes includes, ToolkitHeaders toolkit, int architecture) {
        this.source = source;
        options = new NvrtcOptions(source);
        PreparedCuda prepared = PreparedCuda.of(source, includes, architecture);
        compiler = new SourceCompiler(prepared, options, toolkit, architecture);
        declarations = new Declarations(prepared);
    }

    /** How often NVRTC has run. */
    int runs() {
        return compiler.runs();
    }

    ModuleImage module() {
        Result code = options.allowsDescribing() ? null : compiler.plain(List.of());
        Probes probes = new Probes();
        declarations.askFirst(probes);
        Prelude prelude = Prelude.USUAL;
        Map<String, String> answers = null;
        PtxOutline outline = null;
        int retreats = 0;
        for (int round = 0; round < MAX_ROUNDS; round++) {
            Result result = compiler.describing(prelude, probes.text(), List.of());
            if (result.succeeded()) {
                PtxOutline described = new PtxOutline(result.ptx());
                answers = probes.answers(described);
                if (options.allowsDescribing()) {
                    code = result;
                    outline = described;
                }
                Prelude needed = TypeText.lacksFields(String.join("", answers.values())) ? prelude.widened() : prelude;
                if (!declarations.askRest(probes, described, answers) && needed.fields() == prelude.fields()) {
                    break;
                }
                prelude = needed;
                continue;
            }
            code = code == null ? compiler.plain(List.of()) : code;
            if (probes.retreat(result.log())) {
                if (++retreats == PATIENCE) {
                    probes.leaveOutFields();
                }
            } else if (prelude.handles()) {
                prelude = prelude.withoutHandles();
            } else {
                break;
            }
        }
        Objects.requireNonNull(code);
        return module(code, outline == null ? new PtxOutline(code.ptx()) : outline, answers);
    }

    private ModuleImage module(Result code, PtxOutline outline, @Nullable Map<String, String> answers) {
        Map<String, String> known = answers == null ? Map.of() : answers;
        List<KernelEntry> kernels = declarations.kernels(outline, known);
        List<String> templates = declarations.templates(kernels, answers);
        return image(code, kernels, templates, declarations.variables(outline, kernels, known));
    }

    /**
     * An image whose one kernel has that address, with the variables that it uses. Those outside the constant space
     * are reached through {@link Redirection#TABLE}, in the order in which they are listed.
     */
    ModuleImage instance(String address) {
        Result code = options.allowsDescribing() ? null : compiler.plain(List.of(address));
        Prelude prelude = Prelude.USUAL;
        boolean deep = true;
        String types = "";
        while (true) {
            String question = "&__gleba::description<" + deep + ", decltype(" + address + ")>";
            Result result = compiler.describing(prelude, "", List.of(address, question));
            if (result.succeeded()) {
                code = options.allowsDescribing() ? result : code;
                types = Objects.requireNonNullElse(
                        new PtxOutline(result.ptx()).letters(result.symbols().getLast()), "");
                if (!TypeText.lacksFields(types)
                        || prelude.fields() == prelude.widened().fields()) {
                    break;
                }
                prelude = prelude.widened();
                continue;
            }
            code = code == null ? compiler.plain(List.of(address)) : code;
            if (deep && result.log().contains(SourceCompiler.PRELUDE)) {
                deep = false;
            } else if (prelude.handles()) {
                prelude = prelude.withoutHandles();
            } else {
                break;
            }
        }
        return instance(Objects.requireNonNull(code), types);
    }

    private ModuleImage instance(Result code, String types) {
        PtxOutline outline = new PtxOutline(code.ptx());
        KernelCode found = outline.kernel(code.symbols().getFirst());
        if (found == null) {
            throw new GlebaError(
                    ErrorKind.NAME, "`" + CppName.of(code.symbols().getFirst()).name() + "` is not a kernel");
        }
        KernelEntry entry = KernelEntry.of(found);
        List<KernelEntry> kernels = List.of(entry.described(
                types, declarations.parameterNames(entry.name(), found.sizes().size())));
        Set<String> symbols = new HashSet<>(found.variables());
        List<VariableEntry> used = new ArrayList<>();
        List<String> redirected = new ArrayList<>();
        for (VariableEntry variable : outline.variables()) {
            if (symbols.contains(variable.symbol())) {
                used.add(variable);
                if (!variable.constant()) {
                    redirected.add(variable.symbol());
                }
            }
        }
        if (redirected.isEmpty()) {
            return image(code, kernels, List.of(), used);
        }
        return new ModuleImage(
                new byte[0],
                Redirection.apply(outline, redirected),
                kernels,
                List.of(),
                used,
                compiler.diagnostics(code));
    }

    /** Options for the driver's compiler have something to work on only if it is given PTX. */
    private ModuleImage image(
            Result code, List<KernelEntry> kernels, List<String> templates, List<VariableEntry> variables) {
        byte[] cubin = source.jit().isEmpty() ? code.cubin() : new byte[0];
        String ptx = cubin.length == 0 || options.choosesArchitecture() ? code.ptx() : "";
        return new ModuleImage(cubin, ptx, kernels, templates, variables, compiler.diagnostics(code));
    }
}

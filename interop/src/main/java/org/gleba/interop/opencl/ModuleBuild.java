package org.gleba.interop.opencl;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.foreign.BuildFailure;
import org.gleba.interop.foreign.Diagnostic;
import org.gleba.interop.foreign.ForeignParameter;
import org.gleba.interop.opencl.bindings.OpenCl;
import org.gleba.interop.opencl.bindings.OpenClModules;

/**
 * One build of a module from source. Probes for the types that its kernels seem to use go along with it, so that a
 * second build is needed only where macros hide a declaration.
 */
final class ModuleBuild {
    /** The most builds that go to single types, after a probe of them all has failed. */
    private static final int MAX_SINGLE_PROBES = 16;

    /** The program is the caller's to release. */
    record Result(long program, BuiltModule module) {}

    private final OpenClDevice device;
    private final Programs programs;
    private final ModuleText text;
    private final Outline outline;
    private final Declarations declarations;
    private final TypeTable types = new TypeTable();
    private final Signatures signatures;
    /** Whether the program had to be built without argument info. */
    private boolean lacksInfo;
    /** Macros that give a parameter to each kernel that has none, for builds that only answer questions. */
    private String padding = "";

    ModuleBuild(OpenClContext context, ModuleText text) {
        device = context.device();
        programs = context.programs();
        this.text = text;
        outline = new Outline(text.flat().text());
        declarations = new Declarations(outline);
        signatures = new Signatures(types, device.isPocl());
    }

    /** The code in the result is empty unless it is to be kept. */
    Result run(boolean keep) {
        TypeProbe probe = probeOf(declarations.ofKernels());
        String source = text.followedBy(probe.text());
        Programs.Build build = build(source);
        if (build.failed() && !probe.questions().isEmpty() && mayBeProbesFault(build)) {
            source = text.followedBy("");
            build = build(source);
        }
        if (build.failed()) {
            throw failure(build);
        }
        try {
            List<KernelInfo> kernels =
                    lacksInfo ? describe(build.program(), source, probe) : read(build.program(), probe);
            refuseRecursion(kernels, build);
            resolve(kernels);
            byte[] code = keep ? programs.save(build.program(), source) : new byte[0];
            List<Diagnostic> warnings =
                    build.log().isEmpty() ? List.of() : new BuildLog(build.log(), text.flat()).diagnostics();
            return new Result(build.program(), new BuiltModule(ByteBuffer.wrap(code), entries(kernels), warnings));
        } catch (RuntimeException error) {
            OpenCl.clReleaseProgram(build.program());
            throw error;
        }
    }

    /** NVIDIA's compiler writes argument info that its assembler cannot parse for a kernel with no parameters. */
    private Programs.Build build(String source) {
        Programs.Build build = programs.build(source, text.flags());
        lacksInfo = build.failed() && device.isNvidia() && build.log().contains("Parsing error");
        return lacksInfo ? programs.build(source, text.flagsWithoutInfo()) : build;
    }

    /** The kernels of a program with no argument info, from a build in which every kernel has a parameter. */
    private List<KernelInfo> describe(long program, String source, TypeProbe probe) {
        List<String> names = KernelInfo.names(program);
        Map<String, KernelInfo> kernels = new HashMap<>();
        StringBuilder macros = new StringBuilder();
        for (String name : names) {
            KernelInfo bare = KernelInfo.ifBare(program, name, device);
            if (bare != null) {
                kernels.put(name, bare);
                macros.append("#define " + name + "(none) " + name + "(int __gleba_unused)\n");
            }
        }
        padding = macros.toString();
        if (kernels.size() < names.size()) {
            Programs.Build padded = programs.build(padding + source, text.flags() + " -w");
            if (padded.failed()) {
                throw new GlebaError(
                        ErrorKind.COMPILE,
                        "this OpenCL driver cannot describe a module in which a kernel with no parameters is called",
                        "give that kernel a parameter");
            }
            try {
                for (KernelInfo kernel : read(padded.program(), probe)) {
                    kernels.putIfAbsent(kernel.name(), kernel);
                }
            } finally {
                OpenCl.clReleaseProgram(padded.program());
            }
        }
        return names.stream().filter(kernels::containsKey).map(kernels::get).toList();
    }

    private boolean mayBeProbesFault(Programs.Build build) {
        BuildLog log = new BuildLog(build.log(), text.flat());
        return !refusedOptions(build) && (log.blamesProbe() || !log.hasError());
    }

    private static boolean refusedOptions(Programs.Build build) {
        // NVIDIA's driver reports a bad option as a failed build.
        return build.status() == OpenClModules.CL_INVALID_BUILD_OPTIONS
                || build.log().startsWith("Error in processing command line");
    }

    private GlebaError failure(Programs.Build build) {
        if (refusedOptions(build)) {
            return ModuleOptions.refused(
                    "the OpenCL compiler does not accept the options "
                            + String.join(" ", text.source().options()),
                    build.log().isEmpty() ? null : build.log());
        }
        if (build.status() != OpenCl.CL_BUILD_PROGRAM_FAILURE && build.log().isEmpty()) {
            return OpenClStatus.error(build.status(), "build a module");
        }
        BuildLog log = new BuildLog(build.log(), text.flat());
        List<Diagnostic> diagnostics = new ArrayList<>(log.diagnostics());
        if (!log.hasError()) {
            String message = ("the OpenCL compiler rejected the module\n" + build.log()).strip();
            diagnostics.add(new Diagnostic(Diagnostic.Severity.ERROR, null, 0, 0, message));
        }
        return new BuildFailure(diagnostics);
    }

    /** With overloads, a function that calls its own name may be calling another. */
    private void refuseRecursion(List<KernelInfo> kernels, Programs.Build build) {
        if (!device.isPocl() || text.flat().text().contains("overloadable")) {
            return;
        }
        Recursion recursion = new Recursion(outline);
        for (KernelInfo kernel : kernels) {
            String function = recursion.from(signatures.written(kernel.name()));
            if (function != null) {
                BuildLog log = new BuildLog(build.log(), text.flat());
                log.addError(function, "'" + function + "' calls itself, which OpenCL C does not allow");
                throw new BuildFailure(log.diagnostics());
            }
        }
    }

    private static TypeProbe probeOf(List<Declarations.Declared> subjects) {
        TypeProbe probe = new TypeProbe();
        for (Declarations.Declared subject : subjects) {
            probe.ask(subject);
        }
        return probe;
    }

    /** Learns the probe's answers, and gives the user's kernels. */
    private List<KernelInfo> read(long program, TypeProbe probe) {
        List<KernelInfo> kernels = new ArrayList<>();
        for (String name : KernelInfo.names(program)) {
            KernelInfo kernel = KernelInfo.of(program, name, device);
            if (TypeProbe.isProbe(kernel.name())) {
                probe.read(kernel);
            } else {
                kernels.add(kernel);
            }
        }
        types.learn(probe);
        return kernels;
    }

    /** Asks about the types that are still open, and for less each time that the compiler refuses. */
    private void resolve(List<KernelInfo> kernels) {
        Map<String, KernelInfo.Argument> open = new LinkedHashMap<>();
        for (KernelInfo kernel : kernels) {
            for (KernelInfo.Argument argument : kernel.arguments()) {
                String type = signatures.typeName(argument);
                if (signatures.isOpen(argument) && !(text.isComplete() && declarations.isNeverDefined(type))) {
                    open.put(type, argument);
                }
            }
        }
        List<KernelInfo.Argument> arguments = List.copyOf(open.values());
        List<Declarations.Declared> declared = declarations.behind(open.keySet());
        boolean done = arguments.isEmpty()
                || (!declared.isEmpty() && tryProbe(declared, arguments))
                || tryProbe(List.of(), arguments)
                || arguments.size() == 1;
        for (int i = 0; !done && i < Math.min(arguments.size(), MAX_SINGLE_PROBES); i++) {
            tryProbe(List.of(), List.of(arguments.get(i)));
        }
    }

    private boolean tryProbe(List<Declarations.Declared> declared, List<KernelInfo.Argument> arguments) {
        TypeProbe probe = probeOf(declared);
        for (KernelInfo.Argument argument : arguments) {
            if (Signatures.isImage(argument)) {
                probe.askImage(signatures.typeName(argument), Signatures.access(argument));
            } else {
                probe.askSize(signatures.typeName(argument));
            }
        }
        Programs.Build build = programs.build(padding + text.followedBy(probe.text()), text.flags() + " -w");
        if (build.failed()) {
            return false;
        }
        try {
            read(build.program(), probe);
            return true;
        } finally {
            OpenCl.clReleaseProgram(build.program());
        }
    }

    private List<BuiltModule.Entry> entries(List<KernelInfo> kernels) {
        Mentions printing = new Mentions(outline, text.isComplete(), List.of("printf"));
        List<BuiltModule.Entry> entries = new ArrayList<>();
        for (KernelInfo kernel : kernels) {
            List<ForeignParameter> parameters = new ArrayList<>();
            List<String> spellings = new ArrayList<>();
            for (KernelInfo.Argument argument : kernel.arguments()) {
                parameters.add(signatures.parameter(argument));
                spellings.add(signatures.spelling(argument));
            }
            String name = signatures.written(kernel.name());
            entries.add(new BuiltModule.Entry(
                    name, kernel.name(), parameters, spellings, kernel.requiredBlock(), printing.contains(name)));
        }
        return entries;
    }
}

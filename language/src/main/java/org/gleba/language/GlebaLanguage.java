package org.gleba.language;

import com.oracle.truffle.api.CallTarget;
import com.oracle.truffle.api.Option;
import com.oracle.truffle.api.TruffleLanguage;
import com.oracle.truffle.api.TruffleLanguage.Env;
import com.oracle.truffle.api.instrumentation.ProvidedTags;
import com.oracle.truffle.api.instrumentation.StandardTags;
import com.oracle.truffle.api.nodes.ExecutableNode;
import java.util.List;
import java.util.Objects;
import org.gleba.language.arrays.ArrayBuiltins;
import org.gleba.language.builtins.Access;
import org.gleba.language.builtins.CoreFunctions;
import org.gleba.language.builtins.DTypeNames;
import org.gleba.language.builtins.ItemFunctions;
import org.gleba.language.builtins.KernelOnlyNames;
import org.gleba.language.builtins.MathBuiltins;
import org.gleba.language.builtins.TestFunctions;
import org.gleba.language.device.DeviceBuiltins;
import org.gleba.language.device.TextureBuiltins;
import org.gleba.language.graphics.GraphicsBuiltins;
import org.gleba.language.js.JsLayer;
import org.gleba.language.nodes.Scripts;
import org.gleba.language.profile.ProfileBuiltins;
import org.gleba.language.profile.Profiling;
import org.gleba.language.python.PythonPackage;
import org.gleba.language.runtime.BuiltinPart;
import org.gleba.language.runtime.DeviceOptions;
import org.gleba.language.runtime.GlebaContext;
import org.gleba.language.values.Builtin;
import org.gleba.language.values.GlebaException;
import org.gleba.language.values.LanguageView;
import org.gleba.language.values.Methods;
import org.graalvm.options.OptionCategory;
import org.graalvm.options.OptionDescriptors;
import org.graalvm.options.OptionKey;
import org.graalvm.options.OptionStability;
import org.graalvm.options.OptionValues;
import org.jspecify.annotations.Nullable;

/** The language, as Truffle knows it. Each context has an instance of its own. */
@TruffleLanguage.Registration(
        id = "gleba",
        name = "Gleba",
        defaultMimeType = GlebaLanguage.MIME_TYPE,
        characterMimeTypes = GlebaLanguage.MIME_TYPE,
        fileTypeDetectors = GlebaFileDetector.class)
@ProvidedTags({
    StandardTags.StatementTag.class,
    StandardTags.ExpressionTag.class,
    StandardTags.CallTag.class,
    StandardTags.RootTag.class,
    StandardTags.RootBodyTag.class,
    StandardTags.TryBlockTag.class,
    StandardTags.ReadVariableTag.class,
    StandardTags.WriteVariableTag.class
})
public final class GlebaLanguage extends TruffleLanguage<GlebaContext> implements Methods {
    static final String MIME_TYPE = "application/x-gleba";

    @Option(
            name = "Device",
            help = "The default device, such as cpu or cuda:1.",
            usageSyntax = "<id>",
            category = OptionCategory.USER,
            stability = OptionStability.STABLE)
    static final OptionKey<String> DEVICE = new OptionKey<>("");

    @Option(
            name = "Check",
            help = "Wait for each launch, and find writes just outside its buffers.",
            category = OptionCategory.USER,
            stability = OptionStability.STABLE)
    static final OptionKey<Boolean> CHECK = new OptionKey<>(false);

    @Option(
            name = "Test",
            help = "An evaluation gives the list of its test blocks.",
            category = OptionCategory.USER,
            stability = OptionStability.STABLE)
    static final OptionKey<Boolean> TEST = new OptionKey<>(false);

    @Option(
            name = "Emit",
            help = "An evaluation gives the code of the script's kernels.",
            usageSyntax = "cuda|opencl|glsl",
            category = OptionCategory.INTERNAL,
            stability = OptionStability.STABLE)
    static final OptionKey<String> EMIT = new OptionKey<>("");

    private @Nullable Scripts scripts;

    @Override
    protected GlebaContext createContext(Env env) {
        List<BuiltinPart> parts = List.of(
                new CoreFunctions(),
                new DTypeNames(),
                new MathBuiltins(),
                new DeviceBuiltins(),
                new TextureBuiltins(),
                new ProfileBuiltins(),
                new GraphicsBuiltins(),
                new ItemFunctions(),
                new ArrayBuiltins(),
                new KernelOnlyNames(),
                new TestFunctions(),
                new JsLayer());
        GlebaContext context = new GlebaContext(
                env,
                new DeviceOptions(env.getOptions().get(DEVICE), env.getOptions().get(CHECK)),
                parts);
        scripts = new Scripts(this, context);
        context.setLibraryRunner(scripts);
        GlebaException.prepare();
        return context;
    }

    @Override
    protected void initializeContext(GlebaContext context) {
        PythonPackage.offer(context, getScope(context));
        // NVIDIA's profilers set this for the programs that they start.
        if (System.getenv("NVTX_INJECTION64_PATH") != null) {
            Profiling.nameWorkForProfiler(context);
        }
    }

    @Override
    protected CallTarget parse(ParsingRequest request) {
        Scripts known = Objects.requireNonNull(scripts);
        GlebaContext context = GlebaContext.current();
        context.supervisor().consider(this, request.getSource());
        OptionValues options = context.env().getOptions();
        return options.get(EMIT).isEmpty()
                ? known.parse(request.getSource(), options.get(TEST))
                : known.listKernels(request.getSource(), options.get(EMIT));
    }

    @Override
    protected @Nullable ExecutableNode parse(InlineParsingRequest request) {
        return Objects.requireNonNull(scripts).parseInline(request.getSource(), request.getLocation());
    }

    @Override
    protected Object getScope(GlebaContext context) {
        return new TopScope(context.globals());
    }

    /** Not at finalization, when other languages may still run code that uses buffers. */
    @Override
    protected void disposeContext(GlebaContext context) {
        context.dispose();
    }

    @Override
    protected OptionDescriptors getOptionDescriptors() {
        return new GlebaLanguageOptionDescriptors();
    }

    @Override
    protected boolean isThreadAccessAllowed(Thread thread, boolean singleThreaded) {
        return true;
    }

    @Override
    public @Nullable Builtin method(Object receiver, String name) {
        return Access.method(receiver, name);
    }

    @Override
    public List<String> names(Object receiver) {
        return Access.names(receiver);
    }

    @Override
    protected Object getLanguageView(GlebaContext context, Object value) {
        return new LanguageView(value);
    }
}

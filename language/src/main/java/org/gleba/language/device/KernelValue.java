package org.gleba.language.device;

import com.oracle.truffle.api.Assumption;
import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import java.util.ArrayList;
import java.util.List;
import org.gleba.interop.backend.Preferences;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.gpu.Builds;
import org.gleba.interop.gpu.DeviceContext;
import org.gleba.interop.gpu.ForeignKernel;
import org.gleba.interop.gpu.KernelInspector;
import org.gleba.interop.gpu.LoadedKernel;
import org.gleba.interop.gpu.Overruns;
import org.gleba.interop.gpu.Stream;
import org.gleba.interop.ir.Program;
import org.gleba.interop.ir.Target;
import org.gleba.language.excerpt.ExcerptWriter;
import org.gleba.language.kernel.Argument;
import org.gleba.language.kernel.KernelCompiler;
import org.gleba.language.kernel.KernelSignature;
import org.gleba.language.kernel.Outer;
import org.gleba.language.kernel.OuterReads;
import org.gleba.language.runtime.CapturedScope;
import org.gleba.language.runtime.Written;
import org.gleba.language.syntax.Span;
import org.gleba.language.syntax.Stmt;
import org.gleba.language.values.Builtin;
import org.gleba.language.values.Conduct;
import org.gleba.language.values.GlebaValue;
import org.gleba.language.values.Nil;
import org.jspecify.annotations.Nullable;

/** A kernel that is written in Gleba. Calling it is a launch. */
public final class KernelValue extends GlebaValue implements Tunable, Written {
    private static final int MOST_PLANS = 64;
    private static final LaunchPlan[] NO_PLANS = {};

    private final Session session;
    private final Stmt.Kernel syntax;
    private final Outer.Scope scope;
    private final KernelModuleValue module = new KernelModuleValue(this);
    private volatile @Nullable Declared declared;
    /** The latest first. */
    private volatile LaunchPlan[] plans = NO_PLANS;

    private volatile @Nullable Preferences preferences;
    private @Nullable LaunchOptions lastOptions;
    private @Nullable LaunchPlan lastPlan;

    private record Declared(KernelSignature signature, Assumption namesUnchanged) {}

    @TruffleBoundary
    public KernelValue(Stmt.Kernel syntax, Outer.Scope scope) {
        session = Session.current();
        // Without native access, a script must not be able to reach outside its buffers.
        this.syntax = syntax.unchecked() && !session.allowsNativeAccess()
                ? new Stmt.Kernel(syntax.span(), syntax.name(), false, syntax.parameters(), syntax.body())
                : syntax;
        this.scope = scope;
    }

    String name() {
        return syntax.name().name();
    }

    KernelSignature signature() {
        Declared known = declared;
        if (known == null || !known.namesUnchanged().isValid()) {
            Assumption namesUnchanged = session.owner().namesUnchanged();
            known = new Declared(KernelSignature.of(syntax, scope), namesUnchanged);
            declared = known;
        }
        return known.signature();
    }

    Program compile(List<Argument> arguments, Target target) {
        return KernelCompiler.compile(syntax, scope, arguments, target);
    }

    @Override
    public Conduct conduct() {
        return Conduct.BORROWS;
    }

    @Override
    public boolean isCallable() {
        return true;
    }

    @Override
    public Object call(Object[] arguments, String[] names) {
        module.requireOpen();
        int count = arguments.length - names.length;
        LaunchOptions options = LaunchOptions.of(lastOptions, name(), arguments, names);
        lastOptions = options;
        if (count != syntax.parameters().size()) {
            throw KernelArguments.wrongCount(name(), syntax.parameters().size(), count, signature());
        }
        if (options.shared() != 0) {
            throw new GlebaError(
                    ErrorKind.VALUE,
                    "kernel " + name() + " has no use for shared: bytes",
                    "a Gleba kernel declares its shared arrays, as in shared part: f32[256]");
        }
        if (options.offset() != null) {
            throw ForeignKernel.offsetRefused(name());
        }
        Stream stream = options.stream();
        DeviceContext context = contextOf(arguments, count, stream);
        stream = stream != null ? stream : session.streamFor(context);
        LaunchPlan plan = planFor(context, arguments);
        lastPlan = plan;
        session.recordedModules.note(module);
        Launch.Watcher watcher = session.launchWatcher();
        if (watcher == null) {
            launch(plan, arguments, count, options, stream);
        } else {
            launchWatched(watcher, plan, arguments, names, options, stream);
        }
        return Nil.VALUE;
    }

    private void launch(LaunchPlan plan, Object[] arguments, int count, LaunchOptions options, Stream stream) {
        plan.launch(arguments, options.size(), stream);
        if (session.checksLaunches() && !session.devices().watchers().isRecording()) {
            check(arguments, count, stream);
        }
    }

    @TruffleBoundary
    private void launchWatched(
            Launch.Watcher watcher,
            LaunchPlan plan,
            Object[] arguments,
            String[] names,
            LaunchOptions options,
            Stream stream) {
        Launch.Code code = new Launch.GlebaCode(
                new ExcerptWriter(syntax, scope, session.owner().builtins()));
        watcher.around(
                Launch.of(
                        name(),
                        code,
                        launchParameters(),
                        arguments,
                        names,
                        plan.kernel().context()),
                () -> launch(plan, arguments, arguments.length - names.length, options, stream));
    }

    List<Launch.Parameter> launchParameters() {
        List<Launch.Parameter> parameters = new ArrayList<>();
        for (KernelSignature.Slot slot : signature().parameters()) {
            parameters.add(new Launch.Parameter(slot.name(), (slot.constant() ? "const " : "") + slot.typeName()));
        }
        return parameters;
    }

    private void check(Object[] arguments, int count, Stream stream) {
        stream.sync();
        Overruns overruns = new Overruns();
        for (int i = 0; i < count; i++) {
            if (arguments[i] instanceof BufferValue holder) {
                overruns.inspect(holder.unchecked(), KernelArguments.subject(signature(), i));
            }
        }
        overruns.raiseAny();
    }

    /** Work runs in its operands' context. */
    private DeviceContext contextOf(Object[] arguments, int count, @Nullable Stream stream) {
        for (int i = 0; i < count; i++) {
            if (arguments[i] instanceof BufferValue holder) {
                return holder.unchecked().context();
            } else if (arguments[i] instanceof TextureValue holder) {
                return holder.target().context();
            }
        }
        return stream != null ? stream.context() : session.context();
    }

    private LaunchPlan planFor(DeviceContext context, Object[] values) {
        for (LaunchPlan plan : plans) {
            if (plan.accepts(context, values)) {
                return plan;
            }
        }
        try (Builds.Pause _ = session.devices().builds().pause(context)) {
            return newPlan(context, values);
        }
    }

    private LaunchPlan newPlan(DeviceContext context, Object[] values) {
        Assumption namesUnchanged = session.owner().namesUnchanged();
        KernelSignature signature = signature();
        List<Argument> arguments = new ArrayList<>();
        for (int i = 0; i < signature.parameters().size(); i++) {
            arguments.add(KernelArguments.classify(signature, i, values[i]));
        }
        LoadedKernel kernel = load(context, arguments);
        for (Argument argument : arguments) {
            if (argument instanceof Argument.Fixed fixed) {
                OuterReads.seal(fixed.value());
            }
        }
        LaunchPlan plan = new LaunchPlan(signature, arguments, values, kernel, namesUnchanged);
        List<LaunchPlan> kept = new ArrayList<>(List.of(plan));
        for (LaunchPlan earlier : plans) {
            if (kept.size() < MOST_PLANS && earlier.isCurrent()) {
                kept.add(earlier);
            }
        }
        plans = kept.toArray(NO_PLANS);
        return plan;
    }

    private LoadedKernel load(DeviceContext context, List<Argument> arguments) {
        LoadedKernel kernel = context.load(compile(arguments, context.target()));
        Preferences wanted = preferences;
        if (wanted != null) {
            kernel.prefer(wanted);
        }
        return kernel;
    }

    /** A fully typed kernel answers for the current context, and any other for its latest launch. */
    @Override
    public KernelInspector inspector() {
        module.requireOpen();
        LaunchPlan latest = lastPlan;
        List<Argument> arguments = KernelListing.declaredArguments(signature());
        if (arguments == null) {
            if (latest == null) {
                throw noCodeYet();
            }
            return latest.kernel().inspector();
        }
        DeviceContext context = session.context();
        if (latest != null && latest.isCurrent() && latest.kernel().context() == context) {
            return latest.kernel().inspector();
        }
        return load(context, arguments).inspector();
    }

    /** Those of the latest launch, or else the declared ones. */
    List<Argument> typicalArguments() {
        LaunchPlan latest = lastPlan;
        List<Argument> arguments = latest != null ? latest.arguments() : KernelListing.declaredArguments(signature());
        if (arguments == null) {
            throw noCodeYet();
        }
        return arguments;
    }

    private GlebaError noCodeYet() {
        return new GlebaError(
                ErrorKind.VALUE,
                "kernel " + name() + " has no code yet, since that depends on its arguments",
                "launch it first, or give every parameter a type");
    }

    @Override
    public synchronized void prefer(Preferences more) {
        module.requireOpen();
        Preferences all = more.over(preferences);
        preferences = all;
        for (LaunchPlan plan : plans) {
            if (plan.isCurrent()) {
                plan.kernel().prefer(all);
            }
        }
    }

    void forgetPlans() {
        lastPlan = null;
        plans = NO_PLANS;
    }

    @Override
    public String typeName() {
        return "kernel";
    }

    @Override
    public String repr() {
        return "<kernel " + signature() + ">";
    }

    @Override
    public String help() {
        return "kernel " + signature() + "\n  Launch it with threads: or grid:, and perhaps block: and stream:.";
    }

    @Override
    public List<String> memberNames() {
        return Tunable.membersAfter("name", "signature", "module");
    }

    @Override
    public boolean lacks(String name) {
        try {
            return name.equals("attributes")
                    && lastPlan == null
                    && KernelListing.declaredArguments(signature()) == null;
        } catch (GlebaError e) {
            return true;
        }
    }

    @Override
    public @Nullable Object member(String name) {
        if (name.equals("module")) {
            return module;
        }
        module.requireOpen();
        return switch (name) {
            case "name" -> name();
            case "signature" -> signature().toString();
            case "attributes" -> Tunable.attributes(this);
            default -> null;
        };
    }

    @Override
    public @Nullable Builtin method(String name) {
        return Tunable.method(name);
    }

    @Override
    public String sourceKey() {
        return syntax.span().text();
    }

    @Override
    public List<Binding> bindings() {
        return scope instanceof CapturedScope around ? around.bindings(syntax.parameters(), syntax.body()) : List.of();
    }

    @Override
    public Span definition() {
        return syntax.span();
    }
}

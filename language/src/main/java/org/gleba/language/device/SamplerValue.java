package org.gleba.language.device;

import java.util.List;
import org.gleba.interop.ir.Sampling;
import org.gleba.language.values.GlebaValue;
import org.jspecify.annotations.Nullable;

/** What an OpenCL kernel's {@code sampler_t} takes. It is only settings, and so suits any context. */
public final class SamplerValue extends GlebaValue {
    private final Sampling sampling;

    public SamplerValue(Sampling sampling) {
        this.sampling = sampling;
    }

    public Sampling sampling() {
        return sampling;
    }

    @Override
    public String typeName() {
        return "sampler";
    }

    @Override
    public String repr() {
        return "<sampler " + member("filter") + " " + member("wrap") + (sampling.normalized() ? " normalized>" : ">");
    }

    @Override
    public List<String> memberNames() {
        return List.of("filter", "wrap", "normalized");
    }

    @Override
    public @Nullable Object member(String name) {
        return SamplingOptions.member(sampling, name);
    }

    @Override
    public boolean isEqualTo(Object other) {
        return other instanceof SamplerValue sampler && sampler.sampling.equals(sampling);
    }

    @Override
    public Object key() {
        return sampling;
    }
}

package org.gleba.stdlib.capture;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.gpu.DeviceContext;
import org.gleba.language.values.Values;
import org.jspecify.annotations.Nullable;

/** Runs one launch on its captured memory, and says how the outcome differs. */
final class LaunchReplay implements AutoCloseable {
    private static final List<String> GEOMETRY = List.of("threads", "grid", "block", "shared", "offset");

    private final Fields json;
    private final DeviceContext context;
    private final KernelReader.Found found;
    private final List<Region> regions = new ArrayList<>();
    private final ValueReader values;

    LaunchReplay(Archive archive, Fields json, KernelReader.Found found, DeviceContext context) {
        this.json = json;
        this.context = context;
        this.found = found;
        json.objects("memory").forEach(memory -> regions.add(new Region(archive, memory, context)));
        values = new ValueReader(regions, found.source());
    }

    /** Gives the fault, if it has one. */
    @Nullable
    GlebaError run() throws IOException {
        for (Region region : regions) {
            region.restore(found.module());
        }
        List<Object> arguments = new ArrayList<>();
        for (Fields argument : json.objects("arguments")) {
            String subject = argument.has("name")
                    ? "the argument '" + argument.text("name") + "'"
                    : "argument " + (arguments.size() + 1);
            arguments.add(values.read(argument.get("value"), subject));
        }
        if (json.has("variables")) {
            Fields variables = json.object("variables");
            variables.names().forEach(name -> values.read(variables.get(name), "the variable '" + name + "'"));
        }
        Fields geometry = json.object("geometry");
        String[] names = GEOMETRY.stream().filter(geometry::has).toArray(String[]::new);
        for (String name : names) {
            arguments.add(values.read(geometry.get(name), name));
        }
        return Faulting.run(context, () -> Values.callNamed(found.kernel(), arguments.toArray(), names));
    }

    /** A sentence for each buffer or texture that does not hold what it held after the captured launch. */
    List<String> mismatches(double rtol, double atol) throws IOException {
        Map<Region, Region.Difference> differences = new HashMap<>();
        for (Region region : regions) {
            Region.Difference difference = region.difference();
            if (difference != null) {
                differences.put(region, difference);
            }
        }
        List<String> mismatches = new ArrayList<>();
        for (ValueReader.Operand operand : values.operands()) {
            Region.Difference both = differences.get(operand.region());
            String mismatch = both == null
                    ? null
                    : Comparison.mismatch(
                            operand.view().apply(both.got()), operand.view().apply(both.wanted()), rtol, atol);
            if (mismatch != null) {
                mismatches.add(operand.subject() + " " + mismatch);
            }
        }
        return mismatches;
    }

    @Override
    public void close() {
        regions.forEach(Region::close);
    }
}

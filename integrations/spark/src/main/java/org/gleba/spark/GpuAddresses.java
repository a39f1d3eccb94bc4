package org.gleba.spark;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the device behind an address from Spark's discovery script. */
final class GpuAddresses {
    private static final String LISTING = """
            let gpus = devices().filter(fn(d) => d.kind == "cuda" or d.kind == "opencl" and d.attributes.gpu)
            gpus.map(fn(d) => [d.id, d.attributes.get("uuid", ""), d.attributes.get("pci_address", "")])
            """;
    private static final Pattern NUMBER = Pattern.compile("\\d{1,9}");
    private static final Pattern UUID = Pattern.compile("(?:GPU|MIG)-(.+)");

    /** What a driver does not tell is empty. */
    record Gpu(String id, String uuid, String pciAddress) {}

    private GpuAddresses() {}

    /** The CUDA devices or, where there are none, the OpenCL GPUs. */
    static List<Gpu> list(Interpreter interpreter) {
        List<Gpu> all = Arrays.stream(interpreter.eval(LISTING).as(String[][].class))
                .map(facts -> new Gpu(facts[0], facts[1], facts[2]))
                .toList();
        List<Gpu> cuda = all.stream().filter(GpuAddresses::isCuda).toList();
        return cuda.isEmpty() ? all : cuda;
    }

    private static boolean isCuda(Gpu gpu) {
        return gpu.id().startsWith("cuda");
    }

    /**
     * An address is a number or a UUID as nvidia-smi prints them, or else already a device's id.
     *
     * @param visible the value of CUDA_VISIBLE_DEVICES
     */
    static String resolve(String address, List<Gpu> gpus, @Nullable String visible) {
        Matcher uuid = UUID.matcher(address);
        Optional<Gpu> found;
        if (uuid.matches()) {
            found = gpus.stream()
                    .filter(gpu -> gpu.uuid().startsWith(uuid.group(1).toLowerCase(Locale.ROOT)))
                    .findFirst();
        } else if (NUMBER.matcher(address).matches()) {
            found = numbered(address, gpus, gpus.stream().anyMatch(GpuAddresses::isCuda) ? visible : null);
        } else {
            return address;
        }
        return found.map(Gpu::id).orElseThrow(() -> missing(address, gpus, visible));
    }

    private static Optional<Gpu> numbered(String address, List<Gpu> gpus, @Nullable String visible) {
        int number = Integer.parseInt(address);
        if (visible == null) {
            // nvidia-smi counts along the bus, while CUDA puts the fastest first.
            return gpus.stream()
                    .sorted(Comparator.comparing(Gpu::pciAddress))
                    .skip(number)
                    .findFirst();
        }
        // nvidia-smi ignores the variable, while CUDA numbers the devices that it lists from 0.
        List<String> listed =
                Arrays.stream(visible.split(",", -1)).map(String::strip).toList();
        int position = listed.stream().allMatch(NUMBER.asMatchPredicate()) ? listed.indexOf(address) : number;
        return position >= 0 && position < gpus.size() ? Optional.of(gpus.get(position)) : Optional.empty();
    }

    private static GlebaSparkException missing(String address, List<Gpu> gpus, @Nullable String visible) {
        return new GlebaSparkException(
                "device",
                "Spark gave the task the GPU '" + address + "', but this executor has "
                        + (gpus.isEmpty()
                                ? "no GPU"
                                : "only " + gpus.stream().map(Gpu::id).toList())
                        + (visible == null ? "" : " under CUDA_VISIBLE_DEVICES=" + visible)
                        + "; check the discovery script and the driver");
    }
}

package org.gleba.interop.backend;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The attributes that tell one card from another, spelt alike by every back end. */
public final class Identities {
    public static final String PCI_ADDRESS = "pci_address";
    public static final String UNIQUE_ID = "uuid";
    public static final int UUID_BYTES = 16;

    private static final Pattern PCI =
            Pattern.compile("(?:(\\p{XDigit}{1,8}):)?(\\p{XDigit}{1,2}):(\\p{XDigit}{1,2})(?:\\.([0-7]))?");

    private Identities() {}

    public static String pciAddress(int domain, int bus, int device, int function) {
        return "%04x:%02x:%02x.%x".formatted(domain, bus, device, function);
    }

    /** Takes {@code [domain:]bus:device[.function]}, and gives null for anything else. */
    public static @Nullable String pciAddress(String text) {
        Matcher parts = PCI.matcher(text);
        return parts.matches() ? pciAddress(hex(parts, 1), hex(parts, 2), hex(parts, 3), hex(parts, 4)) : null;
    }

    private static int hex(Matcher parts, int group) {
        String digits = parts.group(group);
        return digits == null ? 0 : HexFormat.fromHexDigits(digits);
    }

    public static String uuid(MemorySegment bytes) {
        ByteBuffer halves = bytes.asByteBuffer();
        return new UUID(halves.getLong(), halves.getLong()).toString();
    }
}

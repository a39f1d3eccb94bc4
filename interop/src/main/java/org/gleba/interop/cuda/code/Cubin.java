package org.gleba.interop.cuda.code;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;

/** An ELF file of GPU code. The driver is given no length, so every offset and index that it follows is checked here. */
final class Cubin {
    private static final long MAGIC = 0x464c457fL;
    private static final int CLASS_64 = 2;
    private static final int RELOCATABLE = 1;
    private static final int CUDA_MACHINE = 190;
    private static final int HEADER_BYTES = 64;
    private static final int SECTION_BYTES = 64;
    private static final int SEGMENT_BYTES = 56;
    private static final int SYMBOL_BYTES = 24;
    private static final int FIRST_RESERVED_SECTION = 0xff00;

    private static final long SYMBOLS = 2;
    private static final long STRINGS = 3;
    private static final long RELOCATIONS_WITH_ADDENDS = 4;
    private static final long NO_BITS = 8;
    private static final long RELOCATIONS = 9;
    private static final long ATTRIBUTES = 0x7000_0000L;

    private static final int OBJECT = 1;
    private static final int FUNCTION = 2;
    private static final int KERNEL_FLAG = 0x10;

    private static final int SIZED_ATTRIBUTE = 4;
    private static final int REQUIRED_BLOCK = 0x10;
    private static final int PARAMETER = 0x17;
    private static final int LARGE_PARAMETER = 0x45;

    private record Section(String name, long type, long link, Region content) {}

    private final Region file;
    private final List<Section> sections = new ArrayList<>();
    private final Map<String, Region> attributes = new HashMap<>();
    private final List<String> kernels = new ArrayList<>();
    private final List<VariableEntry> variables = new ArrayList<>();
    private boolean prints;

    Cubin(Region file) {
        this.file = file;
        checkHeader();
        readSections();
        for (Section section : sections) {
            if (section.type() == SYMBOLS) {
                readSymbols(section);
            } else if (section.type() == RELOCATIONS || section.type() == RELOCATIONS_WITH_ADDENDS) {
                checkRelocations(section);
            } else if (section.type() == ATTRIBUTES) {
                attributes.put(section.name(), section.content());
                forEachAttribute(section.content(), (_, _) -> {});
            }
        }
    }

    List<KernelCode> kernels() {
        List<KernelCode> all = new ArrayList<>();
        for (String symbol : kernels) {
            Map<Integer, Integer> sizes = new TreeMap<>();
            List<Integer> block = new ArrayList<>();
            forEachAttribute(attributes.getOrDefault(".nv.info." + symbol, file.part(0, 0)), (kind, value) -> {
                if (kind == PARAMETER || kind == LARGE_PARAMETER) {
                    sizes.put(value.u16(4), kind == PARAMETER ? (int) (value.u32(8) >>> 18) : value.u16(8));
                } else if (kind == REQUIRED_BLOCK) {
                    block.addAll(List.of((int) value.u32(0), (int) value.u32(4), (int) value.u32(8)));
                }
            });
            all.add(new KernelCode(symbol, List.copyOf(sizes.values()), prints, false, block, List.of()));
        }
        return all;
    }

    List<VariableEntry> variables() {
        return variables;
    }

    private void checkHeader() {
        if (file.size() < Integer.BYTES
                || file.u32(0) != MAGIC
                || file.u8(4) != CLASS_64
                || file.u16(18) != CUDA_MACHINE) {
            throw new GlebaError(ErrorKind.VALUE, "the file is not a cubin", "`nvcc -cubin` makes one");
        }
        if (file.u16(16) == RELOCATABLE) {
            throw new GlebaError(
                    ErrorKind.VALUE,
                    "the code is relocatable, and has not been linked",
                    "build it without -rdc, or link it with `nvcc -dlink -cubin`");
        }
        int count = file.u16(56);
        file.require(file.u16(52) == HEADER_BYTES && file.u16(58) == SECTION_BYTES);
        file.require(count == 0 || file.u16(54) == SEGMENT_BYTES);
        Region segments = file.part(file.i64(32), (long) count * SEGMENT_BYTES);
        for (int at = 0; at < segments.size(); at += SEGMENT_BYTES) {
            file.part(segments.i64(at + 8L), segments.i64(at + 32L));
        }
    }

    private void readSections() {
        int count = file.u16(60);
        Region table = file.part(file.i64(40), (long) count * SECTION_BYTES);
        Region names = content(table.part((long) file.u16(62) * SECTION_BYTES, SECTION_BYTES), "");
        for (int at = 0; at < table.size(); at += SECTION_BYTES) {
            Region header = table.part(at, SECTION_BYTES);
            String name = names.text(header.u32(0));
            file.require(header.u32(40) < count);
            sections.add(new Section(name, header.u32(4), header.u32(40), content(header, name)));
        }
    }

    /** Memory that starts empty takes no room in the file. Some of it has section types of NVIDIA's own. */
    private Region content(Region header, String name) {
        boolean absent = header.u32(4) == NO_BITS
                || (header.u32(4) > ATTRIBUTES
                        && (name.contains(".nv.shared") || name.contains(".nv.local") || name.endsWith(".nv.global")));
        return absent ? file.part(0, 0) : file.part(header.i64(24), header.i64(32));
    }

    private Region linked(Section section, long type) {
        Section other = sections.get((int) section.link());
        file.require(other.type() == type);
        return other.content();
    }

    private void readSymbols(Section table) {
        Region names = linked(table, STRINGS);
        for (int at = 0; at < table.content().size(); at += SYMBOL_BYTES) {
            Region symbol = table.content().part(at, SYMBOL_BYTES);
            String name = names.text(symbol.u32(0));
            int type = symbol.u8(4) & 0xf;
            int section = symbol.u16(6);
            file.require(section < sections.size() || section >= FIRST_RESERVED_SECTION);
            String home = section < sections.size() ? sections.get(section).name() : "";
            prints |= name.equals("vprintf");
            if (type == FUNCTION && section != 0 && (symbol.u8(5) & KERNEL_FLAG) != 0) {
                kernels.add(name);
            } else if (type == OBJECT && (home.startsWith(".nv.global") || home.equals(".nv.constant3"))) {
                VariableEntry variable = VariableEntry.of(name, home.equals(".nv.constant3"));
                if (variable != null) {
                    variables.add(variable);
                }
            }
        }
    }

    private void checkRelocations(Section table) {
        int step = table.type() == RELOCATIONS ? 16 : 24;
        for (int at = 0; at < table.content().size(); at += step) {
            long symbol = table.content().part(at, step).u32(12);
            file.require(symbol < linked(table, SYMBOLS).size() / SYMBOL_BYTES);
        }
    }

    /** Each has a byte for its form, one for its kind, and two for its value or for the size of what follows. */
    private static void forEachAttribute(Region all, BiConsumer<Integer, Region> action) {
        int at = 0;
        while (at < all.size()) {
            int size = all.u8(at) == SIZED_ATTRIBUTE ? all.u16(at + 2L) : 0;
            action.accept(all.u8(at + 1L), all.part(at + 4L, size));
            at += 4 + size;
        }
    }
}

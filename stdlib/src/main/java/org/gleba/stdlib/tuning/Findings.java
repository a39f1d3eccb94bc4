package org.gleba.stdlib.tuning;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What a search found, and the conditions under which that still holds. It is stored as {@link DataOutputStream} writes:
 * the format's version, then the components in their order, with a count before each map and list.
 *
 * @param work the digest of what the winner launched
 * @param values digests of the variables, lists and maps that the search left as they were
 * @param files digests of the files that modules were built from, by path
 */
record Findings(String work, Map<String, String> values, Map<String, String> files, List<Trial> trials) {
    private static final int VERSION = 1;

    int winner() {
        return Trial.ranking(trials).getFirst();
    }

    byte[] encode() {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (DataOutputStream out = new DataOutputStream(bytes)) {
            out.writeInt(VERSION);
            out.writeUTF(work);
            write(values, out);
            write(files, out);
            out.writeInt(trials.size());
            for (Trial trial : trials) {
                out.writeDouble(trial.seconds());
                out.writeInt(trial.runs());
                out.writeUTF(trial.errorKind());
                out.writeUTF(trial.reason());
            }
        } catch (IOException e) {
            throw new UncheckedIOException("memory cannot fail, and no text here is long", e);
        }
        return bytes.toByteArray();
    }

    private static void write(Map<String, String> map, DataOutputStream out) throws IOException {
        out.writeInt(map.size());
        for (Map.Entry<String, String> entry : new TreeMap<>(map).entrySet()) {
            out.writeUTF(entry.getKey());
            out.writeUTF(entry.getValue());
        }
    }

    /** Null for bytes that are cut short, are of another version, or name no winner. */
    static @Nullable Findings decode(byte[] bytes) {
        try (DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes))) {
            if (in.readInt() != VERSION) {
                return null;
            }
            String work = in.readUTF();
            Map<String, String> values = readMap(in);
            Map<String, String> files = readMap(in);
            List<Trial> trials = new ArrayList<>();
            for (int left = in.readInt(); left > 0; left--) {
                trials.add(new Trial(in.readDouble(), in.readInt(), in.readUTF(), in.readUTF()));
            }
            return trials.stream().anyMatch(Trial::worked) ? new Findings(work, values, files, trials) : null;
        } catch (IOException _) {
            return null;
        }
    }

    private static Map<String, String> readMap(DataInputStream in) throws IOException {
        Map<String, String> map = new HashMap<>();
        for (int left = in.readInt(); left > 0; left--) {
            map.put(in.readUTF(), in.readUTF());
        }
        return map;
    }
}

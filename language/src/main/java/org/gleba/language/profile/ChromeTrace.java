package org.gleba.language.profile;

import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.gleba.interop.gpu.Stopwatch.Lane;
import org.gleba.language.profile.Tally.Slice;

/** The Trace Event Format, with a process for each context and a thread for each of its streams. */
final class ChromeTrace {
    private static final int MICROSECOND_DIGITS = 3;

    private final Writer out;
    private final Set<Integer> contexts = new HashSet<>();
    private final Map<Lane, Track> tracks = new HashMap<>();
    private String separator = "\n";

    private static final class Track {
        /** Viewers take a thread's number to be unique among all processes. */
        final String ids;

        long end;

        Track(int context, int number) {
            ids = "\"pid\":" + context + ",\"tid\":" + number;
        }
    }

    ChromeTrace(Writer out) {
        this.out = out;
    }

    /** The slices of each stream are in order. */
    void write(List<Slice> slices, long leftOut) throws IOException {
        out.write("{\"displayTimeUnit\":\"ns\",\"otherData\":{\"left_out\":" + leftOut + "},\"traceEvents\":[");
        int lastContext =
                slices.stream().mapToInt(slice -> slice.lane().context()).max().orElse(0);
        for (Slice slice : slices) {
            Track track = tracks.get(slice.lane());
            write(slice, track != null ? track : open(slice.lane(), lastContext + 1 + tracks.size()));
        }
        out.write("\n]}\n");
    }

    private Track open(Lane lane, int number) throws IOException {
        Track track = new Track(lane.context(), number);
        tracks.put(lane, track);
        if (contexts.add(lane.context())) {
            name("process_name", track, lane.device());
        }
        name("thread_name", track, lane.stream() == 0 ? "default stream" : "stream " + lane.stream());
        return track;
    }

    private void name(String what, Track track, String name) throws IOException {
        event("\"ph\":\"M\",\"name\":\"" + what + "\"," + track.ids + ",\"args\":{\"name\":" + quote(name) + "}");
    }

    private void write(Slice slice, Track track) throws IOException {
        // Rounding must not make neighbours overlap, since Perfetto then drops one.
        long start = Math.max(slice.start(), track.end);
        track.end = start + slice.duration();
        Tally.Key key = slice.key();
        event("\"ph\":\"X\",\"name\":" + quote(key.name()) + ",\"cat\":" + quote(key.kind()) + "," + track.ids
                + ",\"ts\":" + microseconds(start) + ",\"dur\":" + microseconds(slice.duration())
                + ",\"args\":{\"line\":" + quote(key.line().place()) + ",\"bytes\":" + slice.bytes() + "}");
    }

    private void event(String fields) throws IOException {
        out.write(separator + "{" + fields + "}");
        separator = ",\n";
    }

    private static String microseconds(long nanos) {
        return BigDecimal.valueOf(nanos, MICROSECOND_DIGITS).toPlainString();
    }

    private static String quote(String text) {
        StringBuilder json = new StringBuilder("\"");
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c < ' ' || c > '~') {
                json.append("\\u").append(HexFormat.of().toHexDigits(c));
            } else {
                json.append(c == '"' || c == '\\' ? "\\" : "").append(c);
            }
        }
        return json.append('"').toString();
    }
}

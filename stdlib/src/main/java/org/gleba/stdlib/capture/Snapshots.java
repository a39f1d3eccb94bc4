package org.gleba.stdlib.capture;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.gleba.interop.gpu.Buffer;
import org.gleba.interop.gpu.Footprints;
import org.gleba.interop.gpu.Footprints.Footprint;
import org.gleba.interop.gpu.Texture;
import org.gleba.stdlib.capture.ValueWriter.Use;

/** The memory that a launch can reach, in pieces that do not overlap, so that what was one is one again in a replay. */
final class Snapshots {
    private final JsonArray described = new JsonArray();
    private final List<Piece> pieces = new ArrayList<>();

    private interface Contents {
        String storeIn(ArchiveWriter archive) throws IOException;
    }

    private record Piece(JsonObject json, Contents contents) {}

    /** Completes the values' descriptions. {@code variables} names those of their buffers that are a module's. */
    Snapshots(ValueWriter values, Map<Buffer, String> variables) {
        Map<Buffer, Footprint> footprints = new HashMap<>();
        Map<Object, Integer> numbers = new HashMap<>();
        for (Footprint footprint :
                Footprints.of(values.buffers().stream().map(Use::value).toList())) {
            JsonObject json = new JsonObject();
            json.addProperty("lead", footprint.start() % Layout.ALIGNMENT);
            for (Buffer view : footprint.views()) {
                footprints.put(view, footprint);
                if (variables.containsKey(view)) {
                    json.addProperty("variable", variables.get(view));
                }
            }
            numbers.put(footprint, add(json, archive -> archive.add(footprint.bytes())));
        }
        for (Use<Buffer> use : values.buffers()) {
            Footprint footprint = Objects.requireNonNull(footprints.get(use.value()));
            use.json().addProperty("memory", numbers.get(footprint));
            use.json().addProperty("offset", footprint.offsetOf(use.value()));
        }
        for (Use<Texture> use : values.textures()) {
            use.json().addProperty("memory", numbers.computeIfAbsent(use.value(), _ -> add(use.value())));
        }
    }

    private int add(Texture texture) {
        JsonObject settings = new JsonObject();
        settings.add("dtype", Types.write(texture.type().format().dtype()));
        settings.add("shape", Fields.array(texture.shape()));
        settings.addProperty("scaled", texture.type().format().scaled());
        settings.add("sampler", Types.write(texture.type().sampling()));
        JsonObject json = new JsonObject();
        json.add("texture", settings);
        return add(json, archive -> {
            try (Buffer texels = texture.toBuffer(false, texture.context().defaultStream())) {
                return archive.add(texels);
            }
        });
    }

    private int add(JsonObject json, Contents contents) {
        described.add(json);
        pieces.add(new Piece(json, contents));
        return pieces.size() - 1;
    }

    JsonArray json() {
        return described;
    }

    /** {@code moment} is "before" or "after". */
    void take(String moment, ArchiveWriter archive) throws IOException {
        for (Piece piece : pieces) {
            piece.json().addProperty(moment, piece.contents().storeIn(archive));
        }
    }
}

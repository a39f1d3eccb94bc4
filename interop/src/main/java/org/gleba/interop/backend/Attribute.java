package org.gleba.interop.backend;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** Something that a driver can tell about a device: its code for the question, and the name that scripts see. */
public record Attribute(int code, Kind kind, String name) {
    public enum Kind {
        NUMBER,
        FLAG,
        TEXT
    }

    /** Reads a back end's table, each line of which holds the three parts. */
    public static List<Attribute> tableOf(String backend) {
        try (InputStream table = Attribute.class.getResourceAsStream(backend + "-attributes.txt")) {
            String text = new String(Objects.requireNonNull(table).readAllBytes(), StandardCharsets.UTF_8);
            List<Attribute> attributes = new ArrayList<>();
            for (String line : text.lines().toList()) {
                String[] parts = line.split(" ", 3);
                Kind kind = Kind.valueOf(parts[1].toUpperCase(Locale.ROOT));
                attributes.add(new Attribute(Integer.decode(parts[0]), kind, parts[2]));
            }
            return attributes;
        } catch (IOException damaged) {
            throw new UncheckedIOException(damaged);
        }
    }

    /** The value for a number or a flag. */
    public Object valueOf(long answer) {
        return kind == Kind.FLAG ? (Object) (answer != 0) : (Object) answer;
    }
}

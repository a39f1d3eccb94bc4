package org.gleba.language.device;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.foreign.ShaderParameter;
import org.gleba.interop.foreign.ShaderType;
import org.gleba.language.values.Errors;
import org.gleba.language.values.Foreign;
import org.gleba.language.values.ListValue;
import org.gleba.language.values.MapValue;
import org.gleba.language.values.NearNames;
import org.gleba.language.values.Printer;
import org.jspecify.annotations.Nullable;

/** Finds the parameters of a program that the keys of a map stand for. */
final class UniformNames {
    private final List<ShaderParameter> parameters;
    private final Map<ShaderParameter, Object> matched = new LinkedHashMap<>();
    private final Map<ShaderParameter, MapValue> members = new LinkedHashMap<>();

    UniformNames(List<ShaderParameter> parameters) {
        this.parameters = parameters;
    }

    Map<ShaderParameter, Object> match(MapValue given) {
        for (MapValue.Entry entry : given.entries()) {
            take(Printer.str(entry.key()), entry.value());
        }
        members.forEach(this::assign);
        return matched;
    }

    private void take(String name, Object value) {
        ShaderParameter parameter = named(name);
        if (parameter != null) {
            assign(parameter, value);
        } else if (named(name + "[0]") != null) {
            takeParts(name, value);
        } else {
            members.computeIfAbsent(blockWith(name), _ -> new MapValue()).put(name, value);
        }
    }

    private void takeParts(String name, Object value) {
        int count = 0;
        while (named(name + "[" + count + "]") != null) {
            count++;
        }
        if (!(Foreign.plain(value) instanceof ListValue list) || list.size() != count) {
            throw Errors.type("the uniform '" + name + "' must be a list of " + count);
        }
        for (int i = 0; i < count; i++) {
            take(name + "[" + i + "]", list.get(i));
        }
    }

    private void assign(ShaderParameter parameter, Object value) {
        if (matched.put(parameter, value) != null) {
            throw Errors.type("the uniform '" + parameter.name() + "' is given twice");
        }
    }

    private @Nullable ShaderParameter named(String name) {
        ShaderParameter aliased = null;
        for (ShaderParameter parameter : parameters) {
            if (parameter.name().equals(name)) {
                return parameter;
            }
            aliased = parameter.aliases().contains(name) ? parameter : aliased;
        }
        return aliased;
    }

    private ShaderParameter blockWith(String member) {
        List<String> known = new ArrayList<>();
        for (ShaderParameter parameter : parameters) {
            known.add(parameter.name());
            // A block that has an instance name has its own name as an alias, and hides its members.
            if (parameter.kind() == ShaderParameter.Kind.BLOCK
                    && parameter.aliases().isEmpty()
                    && parameter.type() instanceof ShaderType.Struct block) {
                if (block.field(member) != null) {
                    return parameter;
                }
                known.addAll(block.fieldNames());
            }
        }
        String near = NearNames.hint(member, known);
        String all = known.isEmpty() ? "it has none" : "it has " + Printer.brief(ListValue.copyOf(known));
        throw new GlebaError(ErrorKind.NAME, "the program has no uniform '" + member + "'", near != null ? near : all);
    }
}

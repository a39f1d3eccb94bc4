package org.gleba.language.graphics;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.foreign.ShaderParameter;
import org.gleba.interop.foreign.ShaderType;
import org.gleba.interop.foreign.ShaderVariable;
import org.gleba.interop.gl.shader.ShaderProgram;
import org.gleba.interop.gpu.Texture;
import org.gleba.interop.graphics.Draw;
import org.gleba.language.device.BufferValue;
import org.gleba.language.device.StorageLayouts;
import org.gleba.language.device.TextureValue;
import org.gleba.language.device.UniformValues;
import org.gleba.language.values.Errors;
import org.gleba.language.values.MapValue;
import org.gleba.language.values.NearNames;
import org.gleba.language.values.Printer;
import org.gleba.language.values.Values;

/** Matches what a draw is given to what its program declares. What the driver dropped may be given or left out. */
final class ProgramInputs {
    private final List<ShaderVariable> attributes;
    private final List<ShaderParameter> parameters;
    private final Map<ShaderParameter, StorageLayouts> storage = new HashMap<>();

    ProgramInputs(ShaderProgram shaders) {
        attributes = shaders.inputs();
        parameters = shaders.parameters();
        for (ShaderParameter parameter : parameters) {
            if (parameter.takesBuffer()) {
                storage.put(parameter, new StorageLayouts(parameter));
            }
        }
    }

    List<Draw.Input> attributes(MapValue perVertex, MapValue perInstance, boolean scaled) {
        requireDeclared(perVertex);
        requireDeclared(perInstance);
        List<Draw.Input> inputs = new ArrayList<>();
        for (ShaderVariable attribute : attributes) {
            Object ofVertex = perVertex.get(attribute.name());
            Object ofInstance = perInstance.get(attribute.name());
            Object given = ofVertex == null ? ofInstance : ofVertex;
            if (ofVertex != null && ofInstance != null) {
                throw Errors.type(subject(attribute) + " is in both attributes and per_instance");
            } else if (given instanceof BufferValue buffer) {
                inputs.add(new Draw.Rows(attribute, buffer.buffer(), ofInstance != null, scaled));
            } else if (given != null) {
                inputs.add(constant(attribute, given));
            } else if (attribute.location() >= 0) {
                throw new GlebaError(
                        ErrorKind.TYPE,
                        "draw is missing " + subject(attribute) + ", which is " + attribute.type(),
                        "give it in attributes: or per_instance:");
            }
        }
        return inputs;
    }

    private void requireDeclared(MapValue given) {
        for (MapValue.Entry entry : given.entries()) {
            boolean found = false;
            for (ShaderVariable attribute : attributes) {
                found |= attribute.name().equals(entry.key());
            }
            if (!found) {
                String name = Printer.str(entry.key());
                List<String> names =
                        attributes.stream().map(ShaderVariable::name).toList();
                String near = NearNames.hint(name, names);
                throw new GlebaError(
                        ErrorKind.NAME,
                        "the program has no attribute '" + name + "'",
                        near != null || names.isEmpty() ? near : "it has " + String.join(", ", names));
            }
        }
    }

    private static Draw.Constant constant(ShaderVariable attribute, Object value) {
        try {
            return new Draw.Constant(attribute, UniformValues.encode(attribute.type(), value, subject(attribute)));
        } catch (GlebaError refusal) {
            throw refusal.kind() != ErrorKind.TYPE
                    ? refusal
                    : new GlebaError(
                            ErrorKind.TYPE,
                            refusal.getMessage(),
                            "give one value for all, or buffer(...) with a row for each vertex");
        }
    }

    private static String subject(ShaderVariable attribute) {
        return "the attribute '" + attribute.name() + "'";
    }

    Map<ShaderParameter, Object> uniforms(MapValue given) {
        Map<ShaderParameter, Object> matched = UniformValues.match(parameters, given);
        Map<ShaderParameter, Object> uniforms = new HashMap<>();
        for (ShaderParameter parameter : parameters) {
            Object value = matched.get(parameter);
            if (value != null) {
                uniforms.put(parameter, convert(parameter, value));
            } else if (parameter.initial() != null) {
                uniforms.put(parameter, parameter.initial());
            } else if (parameter.active()) {
                throw new GlebaError(
                        ErrorKind.TYPE,
                        "draw is missing the uniform '" + parameter.name() + "', which is " + parameter,
                        "give it in uniforms: at every draw");
            }
        }
        return uniforms;
    }

    private Object convert(ShaderParameter parameter, Object value) {
        String subject = "the uniform '" + parameter.name() + "'";
        if (parameter.type() instanceof ShaderType.Opaque opaque) {
            if (!(value instanceof TextureValue holder)) {
                String hint = value instanceof CanvasValue
                        ? "sample the texture that it draws into: gl.canvas(width, height, targets: [t])"
                        : "texture(b) makes a texture of a buffer";
                throw mismatch(subject, parameter, Values.describe(value), hint);
            }
            Texture texture = holder.target();
            if (texture.isClosed()) {
                throw texture.closedError(subject);
            }
            String objection = opaque.objection(texture.type());
            if (objection != null) {
                throw mismatch(subject, parameter, texture.type().describe(), objection);
            }
            return texture;
        } else if (!parameter.takesBuffer()) {
            return UniformValues.encode(parameter.type(), value, subject);
        } else if (value instanceof BufferValue holder) {
            Objects.requireNonNull(storage.get(parameter)).check(holder.buffer(), () -> subject);
            return holder.buffer();
        }
        throw mismatch(subject, parameter, Values.describe(value), "put it on the device with buffer(...)");
    }

    private static GlebaError mismatch(String subject, ShaderParameter parameter, String given, String hint) {
        return new GlebaError(ErrorKind.TYPE, subject + " must be " + parameter + ", not " + given, hint);
    }
}

package org.gleba.stdlib.files;

import java.io.IOException;
import java.util.List;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.gpu.Buffer;
import org.gleba.interop.gpu.Stream;
import org.gleba.interop.ir.DType;
import org.gleba.interop.ir.Scalar;
import org.gleba.stdlib.io.Input;
import org.gleba.stdlib.io.Output;
import org.gleba.stdlib.table.TableReader;
import org.gleba.stdlib.table.TableRequest;
import org.gleba.stdlib.table.TableWriter;
import org.jspecify.annotations.Nullable;

enum TableFormat implements FileFormat {
    CSV,
    TSV;

    @Override
    public Buffer load(Input input, Options options, Stream stream) throws IOException {
        options.allowOnly("a table", "column", "dtype", "separator", "decimal", "header");
        List<Object> columns =
                options.items("column", item -> item instanceof String || item instanceof Long, "names or positions");
        TableRequest request = new TableRequest(
                columns,
                columns != null && !options.isList("column"),
                scalar(options.dtype()),
                options.character("separator", TableFormat::canSeparate, "one character, such as \";\" or \"\\t\""),
                options.character("decimal", mark -> mark == '.' || mark == ',', "\".\" or \",\""),
                options.flag("header"));
        return TableReader.read(input, request, this == TSV, stream);
    }

    @Override
    public void save(Output output, Buffer buffer, Options options) throws IOException {
        options.allowOnly("a table", "header");
        List<Object> names = options.items("header", item -> item instanceof String, "a list of strings");
        List<String> header =
                names == null ? null : names.stream().map(Object::toString).toList();
        TableWriter.write(output, buffer, this == TSV ? '\t' : ',', header);
    }

    private static boolean canSeparate(char letter) {
        return !Character.isLetterOrDigit(letter) && "\"\r\n.+-".indexOf(letter) < 0;
    }

    private static @Nullable Scalar scalar(@Nullable DType dtype) {
        if (dtype == null || dtype instanceof Scalar) {
            return (Scalar) dtype;
        }
        throw new GlebaError(ErrorKind.TYPE, "a table cannot be loaded as " + dtype, "a cell holds one number");
    }
}

package org.gleba.spark;

import java.io.Serializable;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** A column of the input or of the result. It is {@code nullable} if nulls are allowed in it. */
record Column(String name, DataType sparkType, ElementType type, boolean nullable) implements Serializable {
    static final String VALUES = "values";
    static final String NULLS = "nulls";

    static List<Column> ofInput(StructType schema, Set<String> withNulls) {
        List<String> names = List.of(schema.fieldNames());
        for (String name : withNulls) {
            if (!names.contains(name)) {
                throw new IllegalArgumentException(
                        "withNulls names '" + name + "', but the input's columns are " + names);
            }
        }
        return of(
                schema,
                "input",
                "cast it, or select only the columns that the function needs",
                field -> withNulls.contains(field.name()));
    }

    static List<Column> ofResult(StructType schema) {
        return of(schema, "result", "declare one of those types, and cast it afterwards", StructField::nullable);
    }

    private static List<Column> of(StructType schema, String side, String remedy, Predicate<StructField> nullable) {
        if (schema.length() == 0) {
            throw new IllegalArgumentException("the " + side + " has no columns");
        }
        Set<String> names = new HashSet<>();
        List<Column> columns = new ArrayList<>();
        for (StructField field : schema.fields()) {
            if (!names.add(field.name())) {
                throw new IllegalArgumentException("the " + side + " has two columns named '" + field.name() + "'");
            }
            ElementType type = ElementType.of(field.dataType());
            if (type == null) {
                throw new IllegalArgumentException("the " + side + "'s column '" + field.name() + "' has the type "
                        + field.dataType().simpleString() + ", but Gleba takes booleans, integers, floats and decimals"
                        + " of at most " + ElementType.DECIMAL_DIGITS + " digits; " + remedy);
            }
            columns.add(new Column(field.name(), field.dataType(), type, nullable.test(field)));
        }
        return columns;
    }

    /** What a row holds for an element of a result. */
    Object cell(Object array, int i) {
        return sparkType instanceof DecimalType decimal ? round(((double[]) array)[i], decimal) : type.get(array, i);
    }

    /** As Spark's cast rounds, which might also turn a number that does not fit into a null. */
    private BigDecimal round(double number, DecimalType decimal) {
        if (Double.isFinite(number)) {
            BigDecimal rounded = BigDecimal.valueOf(number).setScale(decimal.scale(), RoundingMode.HALF_UP);
            if (rounded.precision() <= decimal.precision()) {
                return rounded;
            }
        }
        throw new GlebaSparkException(
                "value", number + " does not fit the result's column '" + name + "', a " + decimal.simpleString());
    }
}

/** Gleba for Apache Spark. Start from {@link org.gleba.spark.GlebaFunction}. */
@NullMarked
package org.gleba.spark;

import org.jspecify.annotations.NullMarked;

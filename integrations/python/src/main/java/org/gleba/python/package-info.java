/** The JVM's side of the Python package. It is no API: only that package calls it. */
@NullMarked
package org.gleba.python;

import org.jspecify.annotations.NullMarked;

package org.gleba.python;

/** An exception of Python's on its way through a script. */
final class PythonException extends Refusal {
    final transient PythonObject exception;

    PythonException(PythonObject exception, String kind, String message) {
        super(kind, message);
        this.exception = exception;
    }
}

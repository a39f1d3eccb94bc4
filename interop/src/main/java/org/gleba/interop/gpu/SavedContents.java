package org.gleba.interop.gpu;

/** A copy of what a buffer holds, which can be put back. */
public final class SavedContents implements AutoCloseable {
    private final Buffer buffer;
    private final Stream stream;
    private final Buffer copy;
    private long version;

    public SavedContents(Buffer buffer, Stream stream) {
        this.buffer = buffer;
        this.stream = stream;
        copy = Copies.convert(buffer, buffer.dtype(), stream);
        version = currentVersion();
    }

    /** Does nothing if the buffer has been closed, or is sure not to have been written. */
    public void restore() {
        if (!buffer.isClosed() && (version < 0 || version != currentVersion())) {
            Copies.copy(buffer, copy, stream);
            version = currentVersion();
        }
    }

    private long currentVersion() {
        buffer.context().enter();
        try {
            return buffer.allocation.version();
        } finally {
            buffer.context().exit();
        }
    }

    @Override
    public void close() {
        copy.close();
    }
}

package org.gleba.stdlib.display;

import java.util.Map;

/** Something to look at. It is a snapshot, which needs no context and suits any thread. */
public interface Display {
    /** What stands for it where there is only text, without a last newline. */
    String text();

    /** Its forms by MIME type, as Jupyter takes them. There is always text/plain, and image/png is in base64. */
    Map<String, String> bundle();
}

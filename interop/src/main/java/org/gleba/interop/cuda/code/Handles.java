package org.gleba.interop.cuda.code;

/** The types that stand for texture and surface objects while a module is compiled. */
public final class Handles {
    public static final String DEFINITIONS = """
            #define cudaTextureObject_t __gleba_handle<0>
            #define cudaSurfaceObject_t __gleba_handle<1>
            """;

    private Handles() {}

    /** Puts back the names that the user wrote. */
    static String restore(String text) {
        return text.replace("__gleba_handle<0>", "cudaTextureObject_t")
                .replace("__gleba_handle<1>", "cudaSurfaceObject_t");
    }
}

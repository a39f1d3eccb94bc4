import org.jspecify.annotations.NullMarked;

/** Devices from plain Java. Internal to Gleba: nothing is exported to other programs. */
@NullMarked
module org.gleba.interop {
    requires static org.jspecify;
    requires jdk.management;

    exports org.gleba.interop.backend to
            org.gleba.language,
            org.gleba.stdlib,
            org.gleba.repl;
    exports org.gleba.interop.cache to
            org.gleba.stdlib;
    exports org.gleba.interop.foreign to
            org.gleba.language,
            org.gleba.stdlib;
    exports org.gleba.interop.gl.window to
            org.gleba.language;
    exports org.gleba.interop.gl.shader to
            org.gleba.language;
    exports org.gleba.interop.error to
            org.gleba.language,
            org.gleba.stdlib,
            org.gleba.repl;
    exports org.gleba.interop.gpu to
            org.gleba.language,
            org.gleba.stdlib,
            org.gleba.repl;
    exports org.gleba.interop.ir.template to
            org.gleba.language,
            org.gleba.stdlib;
    exports org.gleba.interop.ir to
            org.gleba.language,
            org.gleba.stdlib,
            org.gleba.repl;
    exports org.gleba.interop.ir.build to
            org.gleba.language,
            org.gleba.stdlib;
    exports org.gleba.interop.ir.pass to
            org.gleba.language;
    exports org.gleba.interop.graphics to
            org.gleba.language;
    exports org.gleba.interop.graphics.path to
            org.gleba.language;
    exports org.gleba.interop.math to
            org.gleba.language;
}

package org.gleba.interop.cpu;

import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodHandles;
import java.util.List;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.ir.Stmt;

/** Makes a hidden class of a phase, which can be unloaded when its kernel is no longer used. */
final class PhaseCompiler {
    private static final ClassDesc BASE = Bytecode.describe(Code.class);
    private static final ClassDesc NAME = ClassDesc.of(Code.class.getPackageName(), "CompiledPhase");
    private static final MethodTypeDesc RUN =
            MethodTypeDesc.of(ConstantDescs.CD_int, Bytecode.FRAME, ConstantDescs.CD_int, ConstantDescs.CD_int);
    /** A node never takes less than a quarter of its estimate, and a method holds 64 KiB. */
    private static final long HOPELESS = 1 << 18;

    private PhaseCompiler() {}

    static Code compile(String kernel, Layout layout, Phases phases, int number) {
        List<Stmt> body = phases.list().get(number).body();
        if (!body.isEmpty() && CodeSize.own(body.getFirst()) > HOPELESS) {
            throw tooLarge(kernel);
        }
        byte[] bytes;
        try {
            bytes = ClassFile.of()
                    .build(
                            NAME,
                            type -> type.withSuperclass(BASE)
                                    .withFlags(ClassFile.ACC_FINAL)
                                    .withMethodBody(
                                            ConstantDescs.INIT_NAME,
                                            ConstantDescs.MTD_void,
                                            0,
                                            PhaseCompiler::constructor)
                                    .withMethodBody(
                                            "run",
                                            RUN,
                                            0,
                                            code -> new PhaseWriter(code, layout, phases, number).write()));
        } catch (IllegalArgumentException e) {
            GlebaError error = tooLarge(kernel);
            error.initCause(e);
            throw error;
        }
        try {
            Class<?> type =
                    MethodHandles.lookup().defineHiddenClass(bytes, true).lookupClass();
            return type.asSubclass(Code.class).getDeclaredConstructor().newInstance();
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    private static void constructor(CodeBuilder code) {
        code.aload(0)
                .invokespecial(BASE, ConstantDescs.INIT_NAME, ConstantDescs.MTD_void)
                .return_();
    }

    private static GlebaError tooLarge(String kernel) {
        return new GlebaError(
                ErrorKind.COMPILE,
                "one statement of kernel " + kernel + " needs more than the 64 KiB of code that the cpu device allows",
                "split its expression into several statements");
    }
}

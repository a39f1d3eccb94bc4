package org.gleba.repl.cli;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import org.gleba.repl.session.Session;

/** The process: its streams, its stack and its exit. */
public final class Main implements Runnable {
    private static final boolean TRAINING = Boolean.getBoolean("gleba.training");

    private final String[] arguments;

    private Main(String[] arguments) {
        this.arguments = arguments;
    }

    public static void main(String[] arguments) throws InterruptedException {
        Thread worker = new Thread(null, new Main(arguments), "gleba", Session.STACK_BYTES);
        worker.start();
        if (TRAINING) {
            worker.join(Training.PATIENCE);
            System.exit(Status.SUCCESS);
        }
    }

    @Override
    public void run() {
        PacedOutput out = new PacedOutput(new FileOutputStream(FileDescriptor.out), Main::outputFailed);
        // Java can tell only whether input and output are both terminals, so the launcher says.
        boolean interactive = Boolean.getBoolean("gleba.interactive");
        Terminal terminal = new Terminal(
                System.in, interactive, out, out.before(new FileOutputStream(FileDescriptor.err)), System.getenv());
        if (TRAINING) {
            Training.run(terminal);
            return;
        }
        int status = Cli.runAsProcess(terminal, arguments);
        out.drain();
        Runtime.getRuntime().halt(status);
    }

    /** A reader that has seen enough, such as {@code head}, is not worth a message. */
    private static void outputFailed(IOException failure) {
        if (!"Broken pipe".equals(failure.getMessage())) {
            System.err.println("gleba: error: cannot write to standard output: " + failure.getMessage());
        }
        Runtime.getRuntime().halt(Status.FAILURE);
    }
}

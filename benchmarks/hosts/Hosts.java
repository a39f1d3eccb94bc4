import java.util.Arrays;
import org.gleba.embed.DeviceBuffer;
import org.gleba.embed.Gleba;
import org.gleba.embed.Kernel;
import org.gleba.embed.Launch;

/** Times launches and bulk copies from Java. Each line is a work, its median seconds, and its result. */
public class Hosts {
    private static final int BURSTS = 3000;
    private static final int BURST = 500;
    private static final int ELEMENTS = 1 << 26;
    private static final int COPIES = 10;

    public static void main(String[] arguments) {
        try (Gleba gleba = Gleba.open()) {
            launch(gleba);
            copy(gleba);
        }
    }

    private static void launch(Gleba gleba) {
        gleba.eval("""
                kernel saxpy(a: f32, x: f32[], y: f32[], n: i32) {
                  let i = global_id.x
                  if i < n { y[i] = a * x[i] + y[i] }
                }
                """);
        int n = 256;
        Kernel saxpy = gleba.kernel("saxpy");
        DeviceBuffer x = gleba.asBuffer(gleba.call("ones", n));
        DeviceBuffer y = gleba.zeros("f32", n);
        Launch size = Launch.threads(n);
        double[] times = new double[BURSTS];
        for (int round = 0; round < BURSTS; round++) {
            times[round] = seconds(() -> {
                        for (int i = 0; i < BURST; i++) {
                            saxpy.launch(size, 2.0, x, y, n);
                        }
                    })
                    / BURST;
            gleba.sync();
        }
        report("launch", times, y.readInto(new float[n])[n - 1] / BURSTS);
    }

    private static void copy(Gleba gleba) {
        float[] source = new float[ELEMENTS];
        for (int i = 0; i < ELEMENTS; i++) {
            source[i] = i % 1000;
        }
        DeviceBuffer buffer = gleba.zeros("f32", ELEMENTS);
        double[] times = new double[COPIES];
        Arrays.setAll(
                times,
                _ -> seconds(() -> {
                    buffer.write(source);
                    gleba.sync();
                }));
        report("upload", times, buffer.value().getArrayElement(ELEMENTS - 1).asDouble());
        float[] target = new float[ELEMENTS];
        Arrays.setAll(times, _ -> seconds(() -> buffer.readInto(target)));
        report("download", times, target[ELEMENTS - 1]);
    }

    private static double seconds(Runnable work) {
        long start = System.nanoTime();
        work.run();
        return (System.nanoTime() - start) / 1e9;
    }

    /** The earlier half of the times is the warm-up. */
    private static void report(String work, double[] times, double result) {
        double[] later = Arrays.copyOfRange(times, times.length / 2, times.length);
        Arrays.sort(later);
        System.out.println(work + " " + later[later.length / 2] + " " + result);
    }
}

import java.util.Map;
import org.gleba.embed.DeviceBuffer;
import org.gleba.embed.Gleba;
import org.gleba.embed.Kernel;
import org.gleba.embed.Launch;

/**
 * Finds the edges in a picture, and the row that has the most.
 *
 * <pre>
 * java --enable-native-access=ALL-UNNAMED --sun-misc-unsafe-memory-access=allow \
 *     -cp 'target/pipeline.jar:target/dependency/*' Pipeline PICTURE OUTPUT
 * </pre>
 */
public class Pipeline {
    private static final String EDGES = """
            kernel edges(src: f32[,], dst: f32[,], gain: f32) {
              let x = global_id.x
              let y = global_id.y
              if x > 0 and y > 0 and x < src.shape[1] - 1 and y < src.shape[0] - 1 {
                dst[y, x] = min(gain * hypot(src[y, x + 1] - src[y, x - 1], src[y + 1, x] - src[y - 1, x]), 1.0)
              }
            }
            """;

    public static void main(String[] arguments) {
        if (arguments.length != 2) {
            System.err.println("usage: Pipeline PICTURE OUTPUT");
            System.exit(2);
        }
        try (Gleba gleba = Gleba.open()) {
            gleba.eval(EDGES);
            Map<String, Object> gray = Map.of("gray", true, "dtype", gleba.eval("f32"));
            try (Kernel edges = gleba.kernel("edges");
                    DeviceBuffer picture = gleba.asBuffer(gleba.call("load", gray, arguments[0]));
                    DeviceBuffer out = gleba.zeros("f32", picture.shape())) {
                long height = picture.shape()[0];
                long width = picture.shape()[1];
                edges.launch(Launch.threads(width, height), picture, out, 2.0);
                DeviceBuffer sums = gleba.asBuffer(out.value().invokeMember("sum", 1));
                float[] rows = sums.readInto(new float[(int) height]);
                gleba.call("save", arguments[1], out);
                System.out.println(width + " x " + height + ", the busiest row is " + indexOfLargest(rows));
            }
        }
    }

    private static int indexOfLargest(float[] numbers) {
        int largest = 0;
        for (int i = 1; i < numbers.length; i++) {
            if (numbers[i] > numbers[largest]) {
                largest = i;
            }
        }
        return largest;
    }
}

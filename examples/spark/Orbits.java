import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.gleba.spark.GlebaFunction;

/** Finds the asteroids of a made-up belt that come near the sun. Its argument is the path of orbits.gleba. */
public class Orbits {
    public static void main(String[] arguments) {
        SparkSession spark = SparkSession.builder().appName("Orbits").getOrCreate();
        Dataset<Row> belt =
                spark.range(200_000).selectExpr("id", "2 + id % 1009 / 700 as axis", "id % 601 / 1000 as eccentricity");

        Dataset<Row> near = GlebaFunction.fromFile(arguments[0], "locate")
                .withArgument("years", 100)
                .withArgument("reach", 1.3)
                .apply(belt, "id long, distance double");

        Row summary = near.selectExpr("count(*)", "round(min(distance), 4)").first();
        System.out.println(summary.get(0) + " asteroids are near, the nearest at " + summary.get(1) + " AU");
    }
}

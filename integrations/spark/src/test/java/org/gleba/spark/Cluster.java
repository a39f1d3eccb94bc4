package org.gleba.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.launcher.JavaModuleOptions;

/** A standalone master and a worker on the loopback address, whose Spark has nothing of Gleba on its class path. */
final class Cluster implements AutoCloseable {
    private static final String LOOPBACK = "127.0.0.1";
    /** These JVMs spend most of their lives loading classes. */
    private static final List<String> BRIEF_JVM = List.of(
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "-Xms256m",
            "-XX:Tier3InvocationThreshold=2000",
            "-XX:+UnlockDiagnosticVMOptions",
            "-XX:-BytecodeVerificationRemote",
            "-XX:+DisplayVMOutputToStderr");

    private final Path home;
    private final String url;
    private final List<Process> started = new ArrayList<>();
    private final Process master;
    private final Process worker;

    /** The worker has one core for each GPU that its discovery script reports. */
    Cluster(Path home, List<String> gpus) throws IOException {
        this.home = home;
        install();
        Path discovery = Files.writeString(home.resolve("gpus.sh"), """
                #!/bin/sh
                echo '{"name": "gpu", "addresses": ["%s"]}'
                """.formatted(String.join("\", \"", gpus)));
        assertThat(discovery.toFile().setExecutable(true)).isTrue();
        int port = freePort();
        url = "spark://" + LOOPBACK + ":" + port;
        Files.writeString(home.resolve("conf/spark-defaults.conf"), """
                spark.ui.enabled false
                spark.master.rest.enabled false
                spark.driver.host 127.0.0.1
                spark.driver.bindAddress 127.0.0.1
                spark.worker.resource.gpu.amount %d
                spark.worker.resource.gpu.discoveryScript %s
                spark.executor.resource.gpu.amount 1
                spark.task.resource.gpu.amount 1
                spark.executor.cores 1
                spark.executor.memory 600m
                spark.executor.extraJavaOptions %s
                spark.executorEnv.GLEBA_DEVICE only-an-assigned-device-works
                spark.cores.max %1$d
                spark.scheduler.minRegisteredResourcesRatio 1
                spark.scheduler.maxRegisteredResourcesWaitingTime 200s
                spark.sql.shuffle.partitions 2
                """.formatted(
                        gpus.size(), discovery, String.join(" ", BRIEF_JVM)));
        // These two have no switch for their web pages, so those get any port of the loopback address.
        master = start("master", "master.Master", "--host", LOOPBACK, "--port", "" + port, "--webui-port", "0");
        worker = start(
                "worker",
                "worker.Worker",
                "--host",
                LOOPBACK,
                "--webui-port",
                "0",
                "--cores",
                "" + gpus.size(),
                "--memory",
                "2g",
                url);
    }

    /** The least that Spark takes for its home. Its jars stay where they are. */
    private void install() throws IOException {
        Files.createDirectories(home.resolve("jars"));
        Files.createDirectories(home.resolve("conf"));
        Files.createFile(home.resolve("RELEASE"));
    }

    private static String sparkClassPath() {
        return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .map(File::new)
                .filter(jar -> jar.isFile() && !jar.getName().matches("(gleba|truffle|polyglot|junit|jqwik).*"))
                .map(File::getAbsolutePath)
                .collect(Collectors.joining(File.pathSeparator));
    }

    private static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getByName(LOOPBACK))) {
            return socket.getLocalPort();
        }
    }

    /** Submits {@link ClusterJob} as a user would, with Gleba in {@code --jars}. */
    Process submit(String... arguments) throws IOException, InterruptedException {
        // A driver that comes too early tries again only after 20 s.
        while (!log("master").contains("ALIVE")) {
            assertThat(master.isAlive()).as(log("master")).isTrue();
            Thread.sleep(50);
        }
        Path jar = home.resolve("job.jar");
        String file = ClusterJob.class.getName().replace('.', '/') + ".class";
        try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar));
                var code = ClusterJob.class.getResourceAsStream("/" + file)) {
            out.putNextEntry(new JarEntry(file));
            code.transferTo(out);
        }
        Path library = Files.writeString(home.resolve("hash.gleba"), "fn of(id) => (id * id + 7) % 1000003");
        List<String> all = new ArrayList<>(List.of("--master", url, "--class", ClusterJob.class.getName()));
        all.addAll(List.of(
                "--jars", System.getProperty("gleba.sparkJars"), "--files", library.toString(), jar.toString()));
        all.addAll(List.of(arguments));
        return start("driver", "SparkSubmit", all.toArray(String[]::new));
    }

    private Process start(String name, String main, String... arguments) throws IOException {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(BRIEF_JVM);
        command.addAll(List.of(JavaModuleOptions.defaultModuleOptions().split(" ")));
        command.removeIf(flag -> flag.startsWith("--add-modules"));
        command.addAll(List.of("-cp", sparkClassPath(), "org.apache.spark.deploy." + main));
        command.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(home.toFile())
                .redirectOutput(home.resolve(name + ".out").toFile())
                .redirectError(home.resolve(name + ".log").toFile());
        builder.environment().keySet().removeIf(variable -> variable.startsWith("SPARK_"));
        builder.environment()
                .putAll(Map.of(
                        "SPARK_HOME",
                        home.toString(),
                        "SPARK_LOCAL_IP",
                        LOOPBACK,
                        "SPARK_LOCAL_DIRS",
                        home.toString(),
                        "SPARK_DIST_CLASSPATH",
                        sparkClassPath(),
                        "SPARK_SCALA_VERSION",
                        "2.13",
                        "JAVA_HOME",
                        System.getProperty("java.home")));
        started.add(builder.start());
        return started.getLast();
    }

    /** Only a process of this cluster's worker can be found. */
    ProcessHandle executor(long pid) {
        return worker.descendants().filter(each -> each.pid() == pid).findAny().orElseThrow();
    }

    /** What a driver that has succeeded printed. */
    String outputOf(Process driver) throws IOException, InterruptedException {
        int status = driver.waitFor();
        assertThat(status).as(log("worker") + log("driver")).isZero();
        return Files.readString(home.resolve("driver.out"));
    }

    private String log(String name) throws IOException {
        return Files.readString(home.resolve(name + ".log"));
    }

    /** The master goes first, so that it asks for no more executors. */
    @Override
    public void close() {
        for (Process process : started) {
            List<ProcessHandle> children = process.descendants().toList();
            process.destroyForcibly().onExit().join();
            children.forEach(ProcessHandle::destroyForcibly);
        }
    }
}

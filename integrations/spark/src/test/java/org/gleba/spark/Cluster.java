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
import org.apache.spark.launcher.JavaModuleOptions;

/** A standalone master and a worker on the loopback address, whose Spark has nothing of Gleba on its class path. */
final class Cluster implements AutoCloseable {
    private static final String LOOPBACK = "127.0.0.1";
    private static final List<String> BRIEF_JVM = List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC");

    private final Path home;
    private final String url;
    private final List<Process> started = new ArrayList<>();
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
        start("master", "master.Master", "--host", LOOPBACK, "--port", "" + port, "--webui-port", "0");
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

    private void install() throws IOException {
        Path jars = Files.createDirectories(home.resolve("jars"));
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator)) {
            Path jar = Path.of(entry).toAbsolutePath();
            String name = jar.getFileName().toString();
            if (name.endsWith(".jar")
                    && !name.matches("(gleba|truffle|polyglot).*")
                    && !Files.exists(jars.resolve(name))) {
                Files.createSymbolicLink(jars.resolve(name), jar);
            }
        }
        Files.createDirectories(home.resolve("conf"));
        Files.createFile(home.resolve("RELEASE"));
    }

    private static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getByName(LOOPBACK))) {
            return socket.getLocalPort();
        }
    }

    /** Submits {@link ClusterJob} as a user would, with Gleba in {@code --jars}. */
    Process submit(String... arguments) throws IOException {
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
        command.addAll(List.of("-cp", home.resolve("jars") + "/*", "org.apache.spark.deploy." + main));
        command.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(home.toFile())
                .redirectOutput(home.resolve(name + ".out").toFile())
                .redirectError(home.resolve(name + ".log").toFile());
        builder.environment().keySet().removeIf(variable -> variable.startsWith("SPARK_"));
        builder.environment()
                .putAll(Map.of(
                        "SPARK_HOME", home.toString(),
                        "SPARK_LOCAL_IP", LOOPBACK,
                        "SPARK_LOCAL_DIRS", home.toString(),
                        "SPARK_SCALA_VERSION", "2.13",
                        "JAVA_HOME", System.getProperty("java.home")));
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
        List<String> log = Files.readAllLines(home.resolve("driver.log"));
        log.removeIf(line -> line.contains(" INFO ") || line.startsWith("\tat "));
        assertThat(status).as(() -> String.join("\n", log)).isZero();
        return Files.readString(home.resolve("driver.out"));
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

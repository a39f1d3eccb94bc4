<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>org.gleba</groupId>
  <artifactId>gleba-parent</artifactId>
  <version>0.1.0</version>
  <packaging>pom</packaging>
  <name>Gleba</name>
  <description>A scripting language for GPU kernels.</description>

  <licenses>
    <license>
      <name>Apache-2.0</name>
    </license>
  </licenses>

  <modules>
    <module>interop</module>
    <module>language</module>
    <module>stdlib</module>
    <module>embed</module>
    <module>repl</module>
    <!-- The longest of the rest starts first. -->
    <module>tck-tests</module>
    <module>examples</module>
    <module>host-tests</module>
    <module>integrations/python</module>
  </modules>

  <properties>
    <maven.compiler.release>25</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <!-- Stay on 25.0.x: from 25.1 the optimizing runtime does not run on a plain OpenJDK. -->
    <truffle.version>25.0.1</truffle.version>
    <!-- Short tests end before the JVM's optimizing compiler has paid for itself. -->
    <gleba.testJit>-XX:TieredStopAtLevel=1</gleba.testJit>
    <!-- For tck-tests, where it compiles the cpu device's kernels and nothing else. -->
    <gleba.kernelJit>-XX:+UnlockDiagnosticVMOptions -XX:+DisplayVMOutputToStderr -XX:CompilerDirectivesFile=compilers.json</gleba.kernelJit>
    <!-- With 1, as users have it, PoCL compiles a kernel again for each size of block. -->
    <gleba.poclSpecializes>0</gleba.poclSpecializes>
    <!-- Optimizing is a third of PoCL's time, and the tests' kernels run only briefly. -->
    <gleba.poclFlags>-cl-opt-disable</gleba.poclFlags>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <version>1.0.1</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <version>5.14.5</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <version>3.27.7</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik</artifactId>
      <version>1.9.3</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-clean-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-resources-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-jar-plugin</artifactId>
          <version>3.5.1</version>
        </plugin>
        <plugin>
          <artifactId>maven-install-plugin</artifactId>
          <version>3.2.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-dependency-plugin</artifactId>
          <version>3.11.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-compiler-plugin</artifactId>
          <version>3.16.0</version>
          <configuration>
            <compilerArgs>
              <arg>-Xlint:all,-processing,-serial,-restricted,-module,-exports</arg>
              <!-- Linking string concatenation at run time costs start-up time. -->
              <arg>-XDstringConcat=inline</arg>
            </compilerArgs>
          </configuration>
          <executions>
            <execution>
              <id>default-testCompile</id>
              <configuration>
                <useModulePath>false</useModulePath>
              </configuration>
            </execution>
          </executions>
        </plugin>
        <plugin>
          <artifactId>maven-surefire-plugin</artifactId>
          <version>3.6.1</version>
          <configuration>
            <useModulePath>false</useModulePath>
            <!-- PoCL compiles one kernel at a time in a process. The longest class, ConformanceOnOpenClTest, starts early. -->
            <forkCount>2</forkCount>
            <runOrder>alphabetical</runOrder>
            <argLine>${gleba.testJit} -XX:+UseSerialGC -XX:-DontCompileHugeMethods --enable-native-access=ALL-UNNAMED --sun-misc-unsafe-memory-access=allow</argLine>
            <environmentVariables>
              <GLEBA_CACHE_DIR>${project.build.directory}/kernel-cache</GLEBA_CACHE_DIR>
              <POCL_WORK_GROUP_SPECIALIZATION>${gleba.poclSpecializes}</POCL_WORK_GROUP_SPECIALIZATION>
              <POCL_EXTRA_BUILD_FLAGS>${gleba.poclFlags}</POCL_EXTRA_BUILD_FLAGS>
            </environmentVariables>
            <systemPropertyVariables>
              <gleba.root>${maven.multiModuleProjectDirectory}</gleba.root>
              <polyglot.engine.WarnInterpreterOnly>false</polyglot.engine.WarnInterpreterOnly>
            </systemPropertyVariables>
            <properties>
              <configurationParameters>
                jqwik.database =
                jqwik.reporting.onlyfailures = true
                jqwik.seeds.whenfixed = ALLOW
              </configurationParameters>
            </properties>
          </configuration>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>

  <profiles>
    <!-- What bin/gleba builds: jars only, and apart from target/, so that it can run beside another build. -->
    <profile>
      <id>launcher</id>
      <properties>
        <maven.test.skip>true</maven.test.skip>
        <gleba.jars>${maven.multiModuleProjectDirectory}/.build/maven/jars</gleba.jars>
      </properties>
      <build>
        <directory>${maven.multiModuleProjectDirectory}/.build/maven/${project.artifactId}</directory>
      </build>
    </profile>

    <!-- Apart, since it downloads Spark. -->
    <profile>
      <id>spark</id>
      <modules>
        <module>integrations/spark</module>
      </modules>
    </profile>

    <profile>
      <id>all</id>
      <activation>
        <property>
          <name>env.GLEBA_TEST_ALL</name>
          <value>1</value>
        </property>
      </activation>
      <properties>
        <gleba.poclSpecializes>1</gleba.poclSpecializes>
        <gleba.poclFlags />
        <gleba.kernelJit />
      </properties>
    </profile>

    <!-- Off by default, so that a first run builds quickly. bin/test turns it on. -->
    <profile>
      <id>checks</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <executions>
              <execution>
                <id>default-compile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>-Werror</arg>
                    <arg>-XDcompilePolicy=simple</arg>
                    <arg>--should-stop=ifError=FLOW</arg>
                    <arg>-Xplugin:ErrorProne -XepExcludedPaths:.*/(bindings|generated-sources)/.* -Xep:NullAway:ERROR -XepOpt:NullAway:AnnotatedPackages=org.gleba -XepOpt:NullAway:JSpecifyMode=true -Xep:MissingSummary:OFF -Xep:JavaLangClash:OFF -Xep:SameNameButDifferent:OFF -Xep:EnumOrdinal:OFF -Xep:IfChainToSwitch:OFF -Xep:ReferenceEquality:OFF</arg>
                  </compilerArgs>
                  <annotationProcessorPaths combine.children="append">
                    <path>
                      <groupId>com.google.errorprone</groupId>
                      <artifactId>error_prone_core</artifactId>
                      <version>2.53.0</version>
                    </path>
                    <path>
                      <groupId>com.uber.nullaway</groupId>
                      <artifactId>nullaway</artifactId>
                      <version>0.14.4</version>
                    </path>
                  </annotationProcessorPaths>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <groupId>com.diffplug.spotless</groupId>
            <artifactId>spotless-maven-plugin</artifactId>
            <version>3.11.0</version>
            <configuration>
              <java>
                <excludes>
                  <exclude>**/bindings/**</exclude>
                </excludes>
                <palantirJavaFormat>
                  <version>2.103.0</version>
                </palantirJavaFormat>
              </java>
            </configuration>
            <executions>
              <execution>
                <phase>validate</phase>
                <goals>
                  <goal>check</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-checkstyle-plugin</artifactId>
            <version>3.6.0</version>
            <dependencies>
              <dependency>
                <groupId>com.puppycrawl.tools</groupId>
                <artifactId>checkstyle</artifactId>
                <version>14.4.0</version>
              </dependency>
            </dependencies>
            <configuration>
              <configLocation>${maven.multiModuleProjectDirectory}/config/checkstyle.xml</configLocation>
              <includeTestSourceDirectory>true</includeTestSourceDirectory>
              <excludes>**/bindings/**,**/module-info.java</excludes>
              <includeResources>false</includeResources>
              <includeTestResources>false</includeTestResources>
            </configuration>
            <executions>
              <execution>
                <phase>validate</phase>
                <goals>
                  <goal>check</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>

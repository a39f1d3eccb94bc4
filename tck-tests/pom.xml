<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.gleba</groupId>
    <artifactId>gleba-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>gleba-tck-tests</artifactId>
  <description>Conformance: one suite for every back end.</description>

  <properties>
    <!-- The cpu device's kernels have to be right under the compiler that users get. -->
    <gleba.testJit>${gleba.kernelJit}</gleba.testJit>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.gleba</groupId>
      <artifactId>gleba</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.gleba</groupId>
      <artifactId>gleba-repl</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit-junit5</artifactId>
      <version>1.5.0</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <!-- The last release of the TCK. It runs against our own, newer Truffle. -->
      <groupId>org.graalvm.truffle</groupId>
      <artifactId>truffle-tck-tests</artifactId>
      <version>24.2.0</version>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>org.graalvm.truffle</groupId>
          <artifactId>truffle-api</artifactId>
        </exclusion>
        <exclusion>
          <groupId>org.graalvm.polyglot</groupId>
          <artifactId>polyglot</artifactId>
        </exclusion>
        <exclusion>
          <groupId>org.graalvm.sdk</groupId>
          <artifactId>collections</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>
</project>

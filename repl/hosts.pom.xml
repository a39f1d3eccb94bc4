<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.gleba</groupId>
    <artifactId>gleba-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>gleba-hosts</artifactId>
  <packaging>pom</packaging>
  <description>The jars that the launcher fetches at the first use of Python or JavaScript.</description>

  <properties>
    <includeScope>runtime</includeScope>
    <!-- The launcher's build has these. -->
    <excludeArtifactIds>jspecify,truffle-api,polyglot,collections,nativeimage,word,profiler-tool,json</excludeArtifactIds>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.graalvm.python</groupId>
      <artifactId>python-language</artifactId>
      <version>${truffle.version}</version>
    </dependency>
    <dependency>
      <groupId>org.graalvm.python</groupId>
      <artifactId>python-resources</artifactId>
      <version>${truffle.version}</version>
    </dependency>
    <dependency>
      <groupId>org.graalvm.js</groupId>
      <artifactId>js-language</artifactId>
      <version>${truffle.version}</version>
    </dependency>
  </dependencies>
</project>

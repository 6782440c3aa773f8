<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.rankwarp</groupId>
    <artifactId>rankwarp</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>hardware-models</artifactId>
  <name>Rankwarp hardware models</name>
  <description>Nodes, topologies, routing, network models and machine files</description>

  <dependencies>
    <dependency>
      <groupId>org.rankwarp</groupId>
      <artifactId>input</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.rankwarp</groupId>
      <artifactId>gpu-kernels</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>../configs/machines</directory>
        <targetPath>org/rankwarp/internal/hardware/machine/presets</targetPath>
        <includes>
          <include>*.yaml</include>
        </includes>
      </resource>
    </resources>
  </build>
</project>

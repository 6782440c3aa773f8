<?xml version="1.0"?>
<!DOCTYPE platform SYSTEM "https://simgrid.org/simgrid.dtd">
<platform version="4.1">
  <!-- 8 leaf switches with 8 hosts each, under 4 spine switches: half the bandwidth of a full tree. -->
  <cluster id="tree" prefix="node-" suffix="" radical="0-63" speed="20Gf" core="4"
           bw="100Gbps" lat="500ns" loopback_bw="40GBps" loopback_lat="100ns"
           topology="FAT_TREE" topo_parameters="2;8,8;1,4;1,1"/>
</platform>

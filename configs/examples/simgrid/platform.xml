<?xml version='1.0'?>
<!DOCTYPE platform SYSTEM "https://simgrid.org/simgrid.dtd">
<platform version="4.1">
  <zone id="world" routing="Full">
    <cluster id="tree" prefix="node-" suffix="" radical="0-63" speed="10Gf" bw="12.5GBps" lat="1us"
             topology="FAT_TREE" topo_parameters="2;8,8;1,4;1,1"/>
  </zone>
</platform>

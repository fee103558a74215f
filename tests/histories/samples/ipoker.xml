<?xml version="1.0" encoding="utf-8"?>
<session sessioncode="77001">
 <general>
  <mode>real</mode>
  <gametype>Holdem NL €5/€10</gametype>
  <tablename>Lantern, 41</tablename>
  <currency>USD</currency>
  <nickname>Marlin</nickname>
 </general>
 <game gamecode="9100001">
  <general>
   <startdate>2024-03-09 20:15:00</startdate>
   <players>
    <player seat="1" name="Quince" chips="€900" win="€0" bet="€5"/>
    <player seat="2" name="Marlin" chips="€1 480" win="€240" bet="€150"/>
    <player seat="3" name="Salt &amp; [pep]: r" chips="€1 000" win="€0" bet="€90"/>
   </players>
  </general>
  <round no="0">
   <action no="1" player="Quince" type="1" sum="€5"/>
   <action no="2" player="Marlin" type="2" sum="€10"/>
  </round>
  <round no="1">
   <cards type="Pocket" player="Quince">X X</cards>
   <action no="4" player="Quince" type="0" sum="€0"/>
   <cards type="Pocket" player="Marlin">HA D10</cards>
   <action no="5" player="Marlin" type="23" sum="€90"/>
   <cards type="Pocket" player="Salt &amp; [pep]: r">X X</cards>
   <action no="3" player="Salt &amp; [pep]: r" type="23" sum="€30"/>
   <action no="6" player="Salt &amp; [pep]: r" type="3" sum="€60"/>
  </round>
  <round no="2">
   <cards type="Flop" player="">S10 C7 D2</cards>
   <action no="8" player="Salt &amp; [pep]: r" type="0" sum="€0"/>
   <action no="7" player="Marlin" type="5" sum="€60"/>
  </round>
 </game>
 <game gamecode="9100002">
  <general>
   <startdate>2024-03-09 20:15:00</startdate>
   <players>
    <player seat="1" name="Marlin" chips="€1 570" win="€0" bet="€100"/>
    <player seat="2" name="Salt &amp; [pep]: r" chips="€910" win="€0" bet="€10"/>
    <player seat="3" name="Quince" chips="€105" win="€210" bet="€105"/>
   </players>
  </general>
  <round no="0">
   <action no="1" player="Marlin" type="1" sum="€5"/>
   <action no="2" player="Salt &amp; [pep]: r" type="2" sum="€10"/>
   <action no="3" player="Quince" type="2" sum="€15"/>
  </round>
  <round no="1">
   <cards type="Pocket" player="Marlin">CK DK</cards>
   <action no="5" player="Marlin" type="6" sum="€95"/>
   <action no="6" player="Salt &amp; [pep]: r" type="0" sum="€0"/>
   <cards type="Pocket" player="Quince">SA CA</cards>
   <action no="4" player="Quince" type="4" sum="€0"/>
   <action no="7" player="Quince" type="7" sum="€90"/>
  </round>
  <round no="2">
   <cards type="Flop" player="">S2 H7 H9</cards>
  </round>
  <round no="3">
   <cards type="Turn" player="">D3</cards>
  </round>
  <round no="4">
   <cards type="River" player="">CJ</cards>
  </round>
 </game>
</session>

<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-tumble-scene">
    <comment>Tumble scene</comment>
    <sub-class-of type="application/json"/>
    <icon name="tumble"/>
    <glob pattern="*.tumble"/>
  </mime-type>
  <mime-type type="application/x-tumble-recording">
    <comment>Tumble recording</comment>
    <icon name="tumble"/>
    <magic><match type="string" offset="0" value="TUMBLREC"/></magic>
    <glob pattern="*.tumblerec"/>
  </mime-type>
</mime-info>

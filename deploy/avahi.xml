<?xml version="1.0"?>
<!DOCTYPE service-group SYSTEM "avahi-service.dtd">
<service-group>
  <name replace-wildcards="yes">Dice Companion on %h</name>
  <service>
    <type>_http._tcp</type>
    <port>8000</port>
  </service>
</service-group>

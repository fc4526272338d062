"""Tells an MQTT broker what happens at the table, for lamps and for Home Assistant."""

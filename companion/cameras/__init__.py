"""Where frames come from: every kind of camera, behind one protocol."""

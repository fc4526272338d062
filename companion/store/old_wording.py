"""What no game says any more, but stored games do. Being named here keeps it translated."""

from companion.messages import msg

STILL_STORED = [msg("bonus for 63 in ones to sixes"), msg("gave up"), msg("time is up")]

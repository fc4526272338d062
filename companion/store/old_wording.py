"""Texts that only stored games still use. Listing them here keeps them translated."""

from companion.messages import msg

STILL_STORED = [msg("bonus for 63 in ones to sixes"), msg("gave up"), msg("time is up")]

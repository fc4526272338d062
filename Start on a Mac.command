#!/bin/sh
# Finds a Python that is new enough, and hands over to the script "run".
for python in /Library/Frameworks/Python.framework/Versions/3.*/bin/python3 \
  "$(command -v python3)" /opt/homebrew/bin/python3 /usr/local/bin/python3; do
  # Apple's own is too old, and starting it would offer to install the developer tools.
  [ "$python" = /usr/bin/python3 ] && [ "$(uname)" = Darwin ] && continue
  if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
    exec "$python" "${0%/*}/run" "$@"
  fi
done
cat <<'END'
Dice Companion needs Python 3.11 or later, which is free. This Mac has none, or an older one.

  1. Go to www.python.org/downloads
  2. Download Python for macOS, open the file, and click Continue until it is installed.
  3. Double-click "Start on a Mac" again.
END
exit 1

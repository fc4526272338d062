"""The watcher, which finds the throws in a camera's frames."""

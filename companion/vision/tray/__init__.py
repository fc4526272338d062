"""Where dice count: the tray, its printed mat, and advice on the picture of it."""

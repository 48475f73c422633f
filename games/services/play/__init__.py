"""Starting, playing, watching and finding games."""

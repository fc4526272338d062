"""The one live game: orders moves from camera and tablets, saves them, and then announces them."""

"""The pages and routes. Only those under /api are public."""

"""The table as JSON for the page, in the language of whoever asks."""
